#include "text/encoding.h"

#include <iconv.h>
#include <uchardet.h>
#include <utf8.h>

#include <algorithm>
#include <cstdint>
#include <memory>

#include "core/base/errors.h"
#include "core/base/memory.h"

namespace manifold {
namespace {

constexpr std::size_t sample_bytes = 1 << 16;
constexpr const char* advice = ". Set Encoding, or save the file as CSV in UTF-8.";

[[noreturn]] void refuse_line(const char* start, const char* fault, const std::string& cause) {
  throw InputError("Line " + std::to_string(std::count(start, fault, '\n') + 1) + cause + advice);
}

std::string detect(const std::string& sample) {
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), sample.data(), sample.size());
  uchardet_data_end(detector.get());
  return uchardet_get_charset(detector.get());
}

std::string convert(std::string& bytes, const std::string& encoding) {
  require_memory(5.0 * bytes.size(), "Converting this text", "Save the file in UTF-8.");
  std::string text(3 * bytes.size(), '\0');  // The one byte of a euro sign becomes three.
  iconv_t converter = iconv_open("UTF-8", encoding.c_str());
  if (reinterpret_cast<std::intptr_t>(converter) == -1) {
    throw InputError("The encoding " + encoding + " is not known" + advice);
  }
  char* from = bytes.data();
  char* to = text.data();
  std::size_t left = bytes.size();
  std::size_t room = text.size();
  iconv(converter, &from, &left, &to, &room);
  iconv_close(converter);
  if (left > 0) {
    refuse_line(text.data(), to, " is not " + encoding + " text");
  }
  return {text.data(), to};
}

}  // namespace

std::string to_utf8(std::string bytes, std::string encoding) {
  // UTF-8 needs no conversion, and the lines before the first other byte hold no clue.
  if (const auto other = utf8::find_invalid(bytes); encoding.empty() && other < bytes.size()) {
    encoding = detect(bytes.substr(bytes.find_last_of("\r\n", other) + 1, sample_bytes));
    encoding = encoding.empty() ? "UTF-8" : encoding;  // Whose conversion names the faulty line.
  }
  std::string text = encoding.empty() ? std::move(bytes) : convert(bytes, encoding);
  if (const std::size_t nul = text.find('\0'); nul != std::string::npos) {
    refuse_line(text.data(), &text[nul], " holds a NUL byte, so it is not text");
  }
  text.erase(0, utf8::starts_with_bom(text) ? sizeof(utf8::bom) : 0);
  return text;
}

}  // namespace manifold

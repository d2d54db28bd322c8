#pragma once

#include <QObject>

/// Created by ParaView's GUI when it loads the plugin, and by no other program.
class ClientStart : public QObject {
 public:
  using QObject::QObject;
  void startup();
  void shutdown() {}
};

"""What a user does in the GUI, as lists of the events that `paraview --test-script` plays."""

from xml.etree import ElementTree

WINDOW = "pqClientMainWindow"
PANEL = f"{WINDOW}/propertiesDock/propertiesPanel"
PROPERTIES = (f"{PANEL}/scrollArea/qt_scrollarea_viewport/scrollAreaWidgetContents/"
              "PropertiesFrame/ProxyPanel")
# Cell 5 is the left half of the layout's lower part.
TABLE = (f"{WINDOW}/centralwidget/MultiViewWidget/CoreWidget/qt_tabwidget_stackedwidget/"
         "MultiViewWidget1/Container/Frame.5/CentralWidgetFrame/Viewport/1pqSpreadSheetViewWidget0")


def event(widget, command, arguments=""):
    return [ElementTree.Element("pqevent", object=widget, command=command, arguments=arguments)]


def expect(widget, name, value):
    return [ElementTree.Element("pqcheck", object=widget, property=name, arguments=value)]


def choose(filter_name):
    return (event(f"{WINDOW}/menubar", "activate", "menuFilters") +
            event(f"{WINDOW}/menubar/menuFilters/Alphabetical", "activate", filter_name))


def apply():
    return event(f"{PANEL}/Accept", "activate")


def play():
    return event(f"{WINDOW}/VCRToolbar/actionVCRPlay", "activate")


def type_in(field, text):
    return event(f"{PROPERTIES}/{field}", "set_string", text)


def expect_summary(text):
    label = f"{PROPERTIES}/manifold_summary/Summary"
    return expect(label, "visible", "true") + expect(label, "text", text)


def select_row(row):
    return event(TABLE, "setCurrent", f"{row}.0")


def click_heading(x):
    """Sorts the table by the column that is `x` pixels from its left edge."""
    header = f"{TABLE}/Header/qt_scrollarea_viewport"
    return (event(header, "mousePress", f"1,1,0,{x},8") +
            event(header, "mouseRelease", f"1,0,0,{x},8"))


def next_step():
    """Lets record.py run to its next `yield`. Events cannot call Python, but it watches Loop."""
    loop = f"{WINDOW}/VCRToolbar/actionVCRLoop"
    return event(loop, "set_boolean", "true") + event(loop, "set_boolean", "false")


def write(path, *actions):
    root = ElementTree.Element("pqevents")
    root.extend(element for action in actions for element in action)
    ElementTree.ElementTree(root).write(path)

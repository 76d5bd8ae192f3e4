"""Reading what config-gen wrote with Python's own XML parser, and holding it to the rules of Arm's gatord."""

import json
import re
import xml.etree.ElementTree as ET

from harness import run


def entries(folder):
    """Each counter of configuration.xml, with its code or None."""
    root = ET.parse(folder / "configuration.xml").getroot()
    return {
        node.get("counter"): int(node.get("event"), 16) if node.get("event") else None
        for node in root.findall("configuration")
    }


def session(folder):
    return ET.parse(folder / "session.xml").getroot()


def listed(*options):
    return json.loads(run("config-gen", *options, "--format", "json").stdout)


def assert_arm_accepts(test, folder):
    """Arm's gatord 7 to 9 deletes a configuration, or refuses a session, that breaks one of these."""
    for name, root in (("configuration.xml", "configurations"), ("session.xml", "session")):
        test.assertRegex((folder / name).read_text(), rf"\A<\?xml [^>]*\?>\n<{root} ")
    configuration = ET.parse(folder / "configuration.xml").getroot()
    test.assertEqual(configuration.get("revision"), "3")
    names = [node.get("counter") for node in configuration.findall("configuration")]
    test.assertEqual(len(names), len(set(names)))
    for node in configuration.findall("configuration"):
        test.assertLess(int(node.get("count", "0")), 2**31)
        if re.search(r"_(ccnt|cnt\d+)$", node.get("counter")):
            test.assertRegex(node.get("event"), r"^0x[0-9a-f]{1,7}$")
    attributes = session(folder).attrib
    test.assertEqual(attributes["version"], "1")
    test.assertIn(attributes["sample_rate"], ("none", "low", "normal", "high"))
    test.assertIn(attributes["buffer_mode"], ("streaming", "small", "normal", "large"))
    test.assertIn(attributes["call_stack_unwinding"], ("yes", "no"))
    test.assertRegex(attributes["duration"], r"^\d+$")

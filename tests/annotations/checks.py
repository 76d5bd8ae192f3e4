"""What a capture of samples/frames must say, wherever it was made."""

from collections import Counter

from harness import info, view


def totals(capture):
    return {row["name"]: row for row in view(capture, "totals")}


def check_frames(test, capture, frames):
    regions = {row["region"]: int(row["count"]) for row in view(capture, "regions")}
    test.assertEqual(regions, dict.fromkeys(["frame", "decode", "filter", "present"], frames))
    log = Counter((row["kind"], row["thread"]) for row in view(capture, "log") if row["kind"] != "region")
    wanted = {("marker", "frames"): frames // 10, ("image", "frames"): frames // 20, ("job", "store"): frames}
    test.assertEqual(log, wanted)
    test.assertEqual(int(totals(capture)["Frames.Bytes"]["total"]), frames * 4096)
    test.assertTrue(info(capture)["complete"])

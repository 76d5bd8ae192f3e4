"""Annotated programs under gatord, and the library as it is installed."""

import os
import sys
import tarfile
import unittest
from pathlib import Path

from checks import check_frames, totals
from harness import BUILD, Test, main, need, need_recording, run, shared, view


def isolation(recording=False):
    """The words that run a command in a network namespace of its own, where no other gatord holds the sockets."""
    need("unshare")
    for options in ["-n"] if recording else ["-n", "-rn"]:  # a user namespace may deny perf_event_open
        if run("unshare", options, "true", status=None).returncode == 0:
            return ["unshare", options]
    raise unittest.SkipTest("this user cannot make a network namespace")


class Recording(Test):
    def record(self, *program):
        need_recording()
        capture = self.tmp / f"{len(list(self.tmp.glob('*.apd')))}.apd"
        self.said = run(
            *isolation(recording=True), "gatord", "--images", "none", "-o", capture, "--app", *program
        ).stderr
        return capture

    def test_frames(self):
        check_frames(self, self.record(BUILD / "samples/frames", 20), 20)

    def test_a_mark_reaches_the_first_of_two_recorders(self):
        second = self.tmp / "second.apd"
        first = self.record("gatord", "--images", "none", "-o", second, "--app", "gatord", "--mark", "warm-up done")
        self.assertEqual([(row["kind"], row["text"]) for row in view(first, "log")], [("marker", "warm-up done")])
        self.assertIn("no annotations", self.said)
        self.assertIn("no annotations", run("apd", "info", second).stdout)
        self.assertIn("nothing is recording", run(*isolation(), "gatord", "--mark", "x", status=1).stderr)

    def test_the_bytes_of_arms_library_give_all_50_messages(self):
        names = ["v7.8-annotate.apc", "v9-annotate.apc"]
        with tarfile.open(shared("apc/captures.tar.xz")) as archive:
            archive.extractall(self.tmp, [member for member in archive if Path(member.name).parent.name in names])
        frames = [f"frame {number}" for number in range(5)]
        wanted = [("text", "pipeline / frames", name) for name in frames] + [
            ("text", "", "café"),
            ("text", "io", "read"),
        ]
        wanted += [("job", "Jobs / root", name) for name in frames] + [("job", "Jobs / root / child", "open")]
        wanted += [("marker", "", text) for text in ("begin", "", "end")]
        wanted += [("image", "", "picture"), ("activity", "Unit: State", "load")]
        for name in names:
            with self.subTest(name):
                capture = self.record(sys.executable, Path(__file__).with_name("replay.py"), self.tmp / name)
                log = view(capture, "log")
                self.assertCountEqual([(row["kind"], row["lane"], row["text"]) for row in log], wanted)
                for row in log:
                    if row["kind"] in ("text", "job", "activity"):
                        self.assertTrue(0.01 <= float(row["duration_s"]) < 0.04, row)
                counters = totals(capture)
                self.assertEqual(counters["Demo.Items"]["total"], "150")
                self.assertEqual(counters["Demo.Depth"]["maximum"], "5000000000")
                self.assertEqual(counters["Demo.Ratio"]["maximum"], "0.25")


class Installed(Test):
    PROGRAM = '#include <streamline_annotate.h>\nANNOTATE_DEFINE;\nint main(void) { ANNOTATE("x"); return 0; }\n'

    def setUp(self):
        super().setUp()
        run("cmake", "--install", BUILD, "--component", "annotate", "--prefix", self.tmp / "staged")
        self.prefix = (self.tmp / "staged").rename(self.tmp / "moved")
        (self.tmp / "app.c").write_text(self.PROGRAM)

    def test_pkg_config_from_old_c_and_cxx(self):
        need("pkg-config")
        environment = os.environ | {"PKG_CONFIG_PATH": str(next(self.prefix.rglob("pkgconfig")))}
        flags = run("pkg-config", "--cflags", "--libs", "apdkit-annotate", env=environment).stdout.split()
        for compiler in ["cc", "-std=c99"], ["c++", "-std=c++11", "-xc++"]:
            run(*compiler, "-Wall", "-Wextra", "-pedantic", "-Werror", "app.c", *flags, cwd=self.tmp)
            run(*isolation(), self.tmp / "a.out")

    def test_cmake(self):
        (self.tmp / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 3.16)\nproject(app C)\nfind_package(apdkit 1.0 REQUIRED)\n"
            "add_library(app SHARED app.c)\ntarget_link_libraries(app PRIVATE apdkit::annotate)\n"
        )
        run("cmake", "-GNinja", "-S", self.tmp, "-B", self.tmp / "build", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        run("cmake", "--build", self.tmp / "build")
        # Unloading must end the library's thread, which would otherwise wake up in code that is gone.
        unload = "import ctypes, _ctypes, time; app = ctypes.CDLL('build/libapp.so'); app.main(); "
        unload += "_ctypes.dlclose(app._handle); time.sleep(0.25)"
        run(*isolation(), sys.executable, "-c", unload, cwd=self.tmp)


if __name__ == "__main__":
    main()

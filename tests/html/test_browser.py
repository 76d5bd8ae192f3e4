"""Runs browser.ts, which drives report.html in headless Chromium, with the packages of the lock file."""

import contextlib
import os
import shutil
import subprocess
import unittest

from harness import BUILD, SOURCE, Test, main, need, need_recording, run


class Browser(Test):
    def test_the_page_in_chromium(self):
        need("node", "npm", "chromium")
        packages = BUILD / "tests/html/packages"
        packages.mkdir(parents=True, exist_ok=True)
        lock = (SOURCE / "package-lock.json").read_text()
        installed = packages / "installed-lock.json"
        if not installed.exists() or installed.read_text() != lock:
            for manifest in "package.json", "package-lock.json":
                shutil.copy(SOURCE / manifest, packages)
            run("npm", "ci", "--ignore-scripts", "--prefer-offline", "--no-audit", "--no-fund", cwd=packages)
            installed.write_text(lock)
        bundle = packages / "browser.js"
        options = ["--bundle", "--platform=node", "--format=esm", "--packages=external", f"--outfile={bundle}"]
        run(packages / "node_modules/.bin/esbuild", SOURCE / "tests/html/browser.ts", *options)
        with contextlib.suppress(unittest.SkipTest):
            need_recording()
            # In a network namespace of its own, gatord takes no annotations from other tests.
            alone = ["unshare", "-n"] if run("unshare", "-n", "true", status=None).returncode == 0 else []
            run(*alone, "gatord", "-o", self.tmp / "split.apd", "--app", BUILD / "samples/split", 200)
        settings = {
            "APDKIT_SAMPLES": str(SOURCE / "samples"),
            "APDKIT_BUILD_DIR": str(BUILD),
            "APDKIT_CHROMIUM": shutil.which("chromium"),
        }
        done = subprocess.run(["node", bundle], cwd=self.tmp, env=os.environ | settings, timeout=850)
        self.assertEqual(done.returncode, 0)


if __name__ == "__main__":
    main()

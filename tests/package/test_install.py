"""What `cmake --install` and CPack give, used from outside the checkout."""

import json
import os
import re
import shutil

import harness
from harness import BUILD, SOURCE, built, need, run

PROGRAMS = ("config-gen", "gatord", "apd")


class Installed(harness.Test):
    """The tree is installed in one place and used in another, as an unpacked tarball is."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.prefix = cls.class_tmp / "moved prefix"
        run("cmake", "--install", BUILD, "--prefix", cls.class_tmp / "first")
        (cls.class_tmp / "first").rename(cls.prefix)

    def sh(self, line, *arguments, shell="sh"):
        environment = {"PATH": f"{self.prefix}/bin:/usr/bin:/bin", "HOME": str(self.tmp), "MANWIDTH": "200"}
        return run(shutil.which(shell), "-ec", line, shell, *arguments, cwd=self.tmp, env=environment)

    def test_everything_is_there(self):
        for pattern in (
            "include/streamline_annotate.h",
            "lib*/**/libstreamline_annotate.a",
            "share/apdkit/cpu-db/events-Cortex-A7.xml",
            "share/doc/apdkit/docs/config-gen.md",
        ):
            self.assertTrue(list(self.prefix.glob(pattern)), pattern)
        listed = self.sh("config-gen --cpu a7 --list-counters").stdout
        self.assertEqual(
            self.sh('config-gen --cpu a7 --list-counters --db "$1"', self.prefix / "share/apdkit/cpu-db").stdout, listed
        )

    def test_the_main_job(self):
        harness.need_recording()
        shutil.copy(BUILD / "samples/split", self.tmp)
        self.sh("config-gen --cpu cortex-a7 --counters cycles,l1d_refill")
        self.sh("gatord --local-capture -s session.xml --app ./split 100; rm split")
        self.sh("apd import capture_001.apd -o out")
        self.assertIn("heavy", (self.tmp / "out/functions.csv").read_text())
        self.assertTrue((self.tmp / "out/report.html").exists())
        names = {
            counter["name"]
            for counter in json.loads(self.sh("apd info capture_001.apd --format json").stdout)["counters"]
        }
        self.assertLessEqual({"cpu_cycles", "l1d_cache_refill"}, names)

    def test_a_bundle_has_the_stripped_static_gatord_for_the_cpu(self):
        need("file")
        for target, arch in (("--cpu a7", "armhf"), ("--board raspberry-pi-zero", "armel"), ("--cpu a53", "arm64")):
            expected = built(arch, "bin/gatord").read_bytes()
            self.sh(f"config-gen {target} --bundle card")
            self.assertTrue((self.tmp / "card/gatord").read_bytes() == expected, arch)
            self.assertRegex(run("file", self.tmp / "card/gatord").stdout, "statically linked.*, stripped")

    def test_a_card_that_is_used_again_runs_the_new_boards_gatord(self):
        for arch in harness.TRIPLETS:
            built(arch, "bin/gatord")
        self.sh("config-gen --cpu a53 --bundle card")
        done = self.sh("config-gen --board raspberry-pi-zero --app ./player --bundle card")
        self.assertNotIn("gatord-armhf", (self.tmp / "card/run.sh").read_text())
        self.assertIn("runs ./player, so copy that into card", done.stderr)

    def test_an_unlisted_arm_core_gets_a_gatord_for_any_kernel(self):
        (self.tmp / "cpuinfo").write_text("processor: 0\nCPU implementer: 0x56\nCPU part: 0x131\n")
        expected = [built(arch, "bin/gatord").read_bytes() for arch in ("arm64", "armel")]
        self.sh("config-gen --cpuinfo cpuinfo --bundle card")
        self.assertTrue([(self.tmp / "card" / name).read_bytes() for name in ("gatord", "gatord-armel")] == expected)
        self.assertIn("gatord=./gatord-armel", (self.tmp / "card/run.sh").read_text())

    def test_a_bundle_leaves_anothers_gatord_alone(self):
        built("armhf", "bin/gatord")
        (self.tmp / "gatord").write_text("another's")
        done = run(self.prefix / "bin/config-gen", "--cpu", "a7", "--bundle", self.tmp, status=1)
        self.assertIn("--force", done.stderr)
        self.assertEqual([path.read_text() for path in self.tmp.iterdir()], ["another's"])

    def test_a_bundle_names_the_gatord_that_was_not_built(self):
        (self.tmp / "a/b/bin").mkdir(parents=True)
        alone = shutil.copy(self.prefix / "bin/config-gen", self.tmp / "a/b/bin")
        self.assertIn("scripts/build armhf", run(alone, "--cpu", "a7", "--bundle", self.tmp / "card", status=1).stderr)
        self.assertFalse((self.tmp / "card").exists())

    def test_manual_pages_have_every_option(self):
        need("man")
        for command in ("config-gen", "gatord", "apd import", "apd report", "apd export", "apd diff", "apd info"):
            page = self.sh('man --warnings -l "$1"', self.prefix / f"share/man/man1/{command.split()[0]}.1")
            self.assertEqual(page.stderr, "")
            options = set(re.findall(r"--[a-z][a-z-]+", self.sh(f"{command} --help").stdout))
            self.assertGreater(len(options), 3)
            self.assertLessEqual(options, set(re.findall(r"--[a-z][a-z-]+", page.stdout)))

    def bash_offers(self, line):
        script = (
            'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); set +e; _apdkit; echo "${COMPREPLY[@]}"'
        )
        completion = self.prefix / "share/bash-completion/completions" / line.split()[0]
        return self.sh(script, completion, *line.split(" "), shell="bash").stdout.split()

    def test_bash_completion(self):
        self.assertEqual(self.bash_offers("config-gen --list-b"), ["--list-boards"])
        self.assertEqual(self.bash_offers("config-gen --board jetson-tx"), ["jetson-tx1", "jetson-tx2"])
        self.assertEqual(self.bash_offers("config-gen --cpu a7 -C cycles,l2_r"), ["cycles,l2_refill"])
        self.assertEqual(self.bash_offers("config-gen --cpu a9 -C cycles,l2_r"), [])
        self.assertEqual(self.bash_offers("gatord --sample-rate n"), ["none", "normal"])
        self.assertEqual(self.bash_offers("gatord --app ls --stri"), [])
        self.assertEqual(self.bash_offers("apd i"), ["import", "info"])
        self.assertIn("functions", self.bash_offers("apd report x --view fu"))
        self.assertEqual(self.bash_offers("apd export x --format pp"), ["pprof"])
        for program in PROGRAMS[:2]:
            self.assertIn("--help", self.bash_offers(f"{program} --"))

    def test_zsh_completion(self):
        need("zsh")
        script = r"""
            zmodload zsh/zpty
            export COMPLETIONS=$1
            zpty shell 'zsh -f -o emacs'
            zpty -w shell 'fpath=($COMPLETIONS $fpath); autoload compinit; compinit -u -D; echo READY$((1+1))'
            zpty -r shell seen '*READY2*'
            for line in 'config-gen --cpu a7 -C cycles,l2_r' 'apd exp' 'gatord --buffer-mode=str' 'gatord --keep'; do
              zpty -w shell "$line"$'\t\C-aecho "<"${:-typed}">" '
              zpty -r shell seen $'*<typed> *\n'
              print -r -- "${seen##*<typed> }"
            done"""
        typed = self.sh(script, self.prefix / "share/zsh/vendor-completions", shell="zsh").stdout
        expected = [
            "config-gen --cpu a7 -C cycles,l2_refill",
            "apd export",
            "gatord --buffer-mode=streaming",
            "gatord --keep-last",
        ]
        self.assertEqual([line.strip() for line in typed.splitlines() if line.strip()], expected)


class Packages(harness.Test):
    def test_the_deb_and_the_tarball(self):
        need("cpack", "dpkg-shlibdeps", "file")
        run("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", self.tmp, cwd=self.tmp)
        (deb,), (tarball,) = self.tmp.glob("apdkit_*.deb"), self.tmp.glob("apdkit-*.tar.gz")
        depends = run("dpkg-deb", "--field", deb, "Depends").stdout
        for library in ("libdw1", "liblz4", "libcapstone"):
            self.assertIn(library, depends)
        run("dpkg-deb", "--extract", deb, self.tmp / "deb")
        run("tar", "-xf", tarball, "--strip-components=1", "--one-top-level=tar", cwd=self.tmp)
        trees = [self.tmp / "deb/usr", self.tmp / "tar"]
        self.assertCountEqual(*([path.relative_to(tree) for path in tree.rglob("*")] for tree in trees))
        for tree in trees:
            for program in PROGRAMS:
                self.assertIn(program, run(tree / "bin" / program, "--version").stdout)
                self.assertNotIn("libstdc++", run("ldd", tree / "bin" / program).stdout)  # the system's is too old
        built("armhf", "bin/gatord")
        run(trees[0] / "bin/config-gen", "--cpu", "a7", "--bundle", self.tmp / "card")


class Configuring(harness.Test):
    def test_missing_packages_are_named(self):
        nowhere = [f"-DCMAKE_FIND_ROOT_PATH={self.tmp}", "-DCMAKE_FIND_ROOT_PATH_MODE_INCLUDE=ONLY"]
        done = run("cmake", "-S", SOURCE, "-B", self.tmp, *nowhere, status=1)
        for package in ("libpugixml-dev", "liblz4-dev", "libdw-dev"):
            self.assertIn(package, done.stderr)

    def test_a_tool_that_is_too_old_is_named(self):
        (self.tmp / "node").write_text("#!/bin/sh\necho 20.1.0\n")
        (self.tmp / "node").chmod(0o755)
        done = run("cmake", "-S", SOURCE, "-B", self.tmp / "build", f"-DNODE={self.tmp}/node", status=1)
        self.assertIn("Node.js 26 or later; this is 20.1.0", done.stderr)

    def test_a_recorder_only_build_honours_cc_cxx_and_a_sysroot(self):
        triplet = harness.TRIPLETS["arm64"]
        need(f"{triplet}-g++", "file")
        sysroot = harness.foreign_packages("arm64", "libraries", "libpugixml-dev", "liblz4-dev", "zlib1g-dev")
        environment = {**os.environ, "CC": f"{triplet}-gcc", "CXX": f"{triplet}-g++", "CXXFLAGS": "-DFROM_CXXFLAGS"}
        environment.pop("APDKIT_WERROR", None)
        options = ["-DCMAKE_SYSTEM_NAME=Linux", f"-DCMAKE_SYSROOT={sysroot}", "-DCMAKE_BUILD_TYPE=None"]
        run("cmake", "-S", SOURCE, "-B", self.tmp, "-DAPDKIT_RECORDER_ONLY=ON", *options, env=environment)
        commands = json.loads((self.tmp / "compile_commands.json").read_text())
        self.assertFalse([entry for entry in commands if re.search("/(importer|config-gen)/", entry["file"])])
        for command in (entry["command"] for entry in commands):
            self.assertRegex(command, rf"{triplet}-g(cc|\+\+) --sysroot={sysroot} ")
            self.assertTrue("-DFROM_CXXFLAGS" in command or "-gcc " in command)
            self.assertNotIn("-Werror", command)
        if harness.LONG:
            run("cmake", "--build", self.tmp, "--parallel", 2, timeout=800)
            run("cmake", "--install", self.tmp, "--prefix", self.tmp / "usr")
            self.assertIn("aarch64", run("file", self.tmp / "usr/bin/gatord").stdout)


if __name__ == "__main__":
    harness.main()

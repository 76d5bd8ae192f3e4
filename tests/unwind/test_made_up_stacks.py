"""Made-up registers and stacks in stripped assembly programs, one for each oddity that an unwinder meets."""

from pathlib import Path

import harness
from harness import need, run
from unwind_tools import stripped, symbols, tool

SP = 0x7FFF0000
GENERATED = 0x500000


class MadeUp(harness.Test):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        need("clang", "ld.lld")
        program = cls.class_tmp / "program"
        source = Path(__file__).parent / "programs" / cls.source
        run("clang", f"--target={cls.target}", "-nostdlib", "-static", "-fuse-ld=lld", source, "-o", program)
        cls.labels = symbols(program)
        cls.functions = sorted((at, name) for name, at in cls.labels.items() if name[:3] not in ("at_", "in_", "$d."))
        cls.program = stripped(program, cls.class_tmp / "stripped")

    def value(self, word):
        return self.labels[word] if isinstance(word, str) else word

    def name(self, address):
        return "generated" if address >= GENERATED else [name for at, name in self.functions if at <= address][-1]

    def walk(self, pc=None, stack=(), *settings, chain=(), **registers):
        """Returns the functions, leaf first, and then "cut" and "guessed" if the stack is."""
        if pc is not None:
            registers.update({self.pc: pc, self.sp: SP})
        settings = [*settings, *(f"{name}={self.value(word):x}" for name, word in registers.items())]
        for key, words in (("stack", stack), ("chain", chain)):
            settings += [f"{key}=" + ",".join(f"{self.value(word):x}" for word in words)] * bool(words)
        *frames, self.cause, guessed = run(tool("walk_stack"), self.program, *settings).stdout.splitlines()
        self.sizes = [int(frame.split()[1]) for frame in frames]
        functions = [self.name(int(frame.split()[0])) for frame in frames]
        return " ".join(functions + ["cut"] * bool(self.cause) + ["guessed"] * int(guessed))


class Arm32(MadeUp):
    source, target, pc, sp = "thumb.s", "armv7a-linux-gnueabihf", "r15", "r13"
    MAIN = [0, "in_start"]

    def value(self, word):
        is_thumb_return = isinstance(word, str) and word.startswith("in_") and word != "in_arm"
        return super().value(word) | is_thumb_return

    def name(self, address):
        in_arm_state = self.labels["in_arm_state"] <= address < self.labels["veneer"]
        return "in_arm_state" if in_arm_state else super().name(address)

    def test_leaf_returns_through_lr(self):
        self.assertEqual(self.walk("at_leaf", self.MAIN, r14="in_main_after_leaf"), "leaf main _start")

    def test_every_stage_of_a_frame(self):
        pushed = [0, 0, "in_main", *self.MAIN]
        for pc, stack, lr in [
            ("at_entry", self.MAIN, "in_main"),
            ("at_pushed", pushed, 0),
            ("at_body", [0] * 5 + pushed, "in_framed"),
            ("at_epilogue", [0] * 2 + pushed, "in_framed"),
        ]:
            with self.subTest(pc):
                self.assertEqual(self.walk(pc, stack, r14=lr), "framed main _start")

    def test_frame_sizes(self):
        self.walk("at_leaf", [0] * 7 + ["in_main", *self.MAIN], r14="in_framed")
        self.assertEqual(self.sizes, [0, 32, 8, 0])

    def test_shrink_wrapping_and_conditional_return(self):
        whole = "shrink_wrapped main _start"
        self.assertEqual(self.walk("at_early_exit", self.MAIN, r14="in_main"), whole)
        self.assertEqual(self.walk("at_after_conditional_return", [0, "in_main", *self.MAIN]), whole)

    def test_alloca_that_one_path_skips(self):
        stack = ["in_main_after_leaf"] * 6 + [0, "in_main", *self.MAIN]
        self.assertEqual(self.walk("at_leaf", stack, r14="in_with_alloca", r7=SP + 24), "leaf with_alloca main _start")

    def test_case_beyond_a_table_and_a_literal_pool(self):
        self.assertEqual(self.walk("at_case", [0, "in_main", *self.MAIN]), "with_table main _start")

    def test_label_of_a_computed_goto(self):
        self.assertEqual(self.walk("at_label", [0, 0, 0, "in_main", *self.MAIN]), "with_computed_goto main _start")

    def test_call_as_last_instruction(self):
        stack = [0, "in_main", *self.MAIN]
        self.assertEqual(self.walk("at_leaf", stack, r14="in_ends_in_call"), "leaf ends_in_call main _start")
        self.assertEqual(self.walk("at_after_noreturn", self.MAIN, r14="in_main"), "after_noreturn main _start")

    def test_frame_size_from_a_literal(self):
        stack = [0] * 257 + ["in_main", *self.MAIN]
        self.assertEqual(self.walk("at_large_frame", stack), "with_large_frame main _start")

    def test_tail_call(self):
        self.assertEqual(
            self.walk("at_tail_called", self.MAIN, r14="in_main_after_tail_call"), "tail_called main _start"
        )

    def test_return_address_of_a_call_to_another_function_is_refused(self):
        self.assertEqual(self.walk("at_tail_called", self.MAIN, r14="in_main_after_leaf"), "tail_called cut")

    def test_code_address_that_follows_no_call_is_refused(self):
        self.assertEqual(self.walk("at_leaf", self.MAIN, r14=self.labels["at_body"] + 1), "leaf cut")
        self.assertIn("does not fit a call", self.cause)

    def test_arm_state_with_an_apcs_frame_and_an_armv4_call(self):
        stack = [0, 0, "in_main", 0, *self.MAIN]
        self.assertEqual(self.walk("at_leaf", stack, r14="in_arm"), "leaf in_arm_state main _start")

    def test_veneer(self):
        self.assertEqual(self.walk("at_veneer", self.MAIN, r14="in_main"), "veneer main _start")

    def test_exidx_is_not_believed_in_prologue_or_epilogue(self):
        decoy = [0, "in_start", 0, "in_start"]
        self.assertEqual(self.walk("at_indexed_entry", decoy, r14="in_main"), "indexed main _start")
        self.assertEqual(self.walk("at_indexed_epilogue", [0, "in_main", *decoy]), "indexed main _start")
        stack = [0, 0, 0, "in_main", *self.MAIN]
        self.assertEqual(self.walk("at_leaf", stack, r14="in_indexed"), "leaf indexed main _start")

    def test_cantunwind_is_not_the_end(self):
        stack = [0, "in_main", *self.MAIN]
        self.assertEqual(self.walk("at_leaf", stack, r14="in_cannot_unwind"), "leaf cannot_unwind main _start")

    def signal_frame(self, sp):
        return [0] * 21 + [sp, "in_main", "at_tail_called"] + [0] * 166

    def test_signal_frame(self):
        stack = self.signal_frame(SP + 760) + self.MAIN
        found = self.walk("at_leaf", stack, r14=self.labels["at_signal_return"] + 1)
        self.assertEqual(found, "leaf signal_return tail_called main _start")

    def test_signal_frame_of_the_kernels_own_page(self):
        stack = self.signal_frame(SP + 760) + self.MAIN
        found = self.walk("at_leaf", stack, f"generated={GENERATED:x},1000", r14=GENERATED + 0x124)
        self.assertEqual(found, "leaf generated tail_called main _start")

    def test_signal_on_a_stack_of_its_own(self):
        found = self.walk("at_leaf", self.signal_frame(SP - 0x100000), r14=self.labels["at_signal_return"] + 1)
        self.assertEqual(found, "leaf signal_return tail_called cut")
        self.assertIn("stack of its own", self.cause)

    def test_vdso_of_which_there_is_no_copy(self):
        found = self.walk(GENERATED, [0, 0, 0, "in_main", *self.MAIN], f"generated={GENERATED:x},1000", r14="in_main")
        self.assertEqual(found, "generated main _start guessed")

    def test_kernel_helper_page(self):
        self.assertEqual(self.walk(0xFFFF0FC0, self.MAIN, r14="in_main"), "generated main _start")

    def test_thread_entry(self):
        self.assertEqual(self.walk("at_leaf", [0, 0], r14="in_clone"), "leaf clone")

    def test_caller_of_a_function_that_does_not_save_lr_is_a_guess(self):
        stack = [0] * 7 + ["in_calls_starter", 0, "in_main", *self.MAIN]
        found = self.walk("at_leaf", stack, r14="in_never_returns")
        self.assertEqual(found, "leaf never_returns starts_it calls_starter main _start guessed")
        self.assertEqual(self.walk("at_leaf", [0, *stack], r14="in_never_returns"), "leaf never_returns cut")

    def test_outer_frames_of_the_sample_before_are_used_only_if_they_are_still_there(self):
        def stack(caller):
            return [0] * 7 + ["in_main", 0, caller, 0, "in_main", *self.MAIN]

        def after_another(caller):
            words = ",".join(f"{self.value(word):x}" for word in stack("in_start"))
            first = [f"r15={self.labels['at_body']:x}", f"r13={SP:x}", f"stack={words}", "then"]
            return self.walk("at_leaf", stack(caller), *first, r14="in_framed")

        self.assertEqual(after_another("in_start"), "leaf framed main _start")
        self.assertEqual(self.sizes, [0, 32, 8, 0])
        self.assertEqual(after_another("in_clone"), "leaf framed main clone")
        self.assertEqual(after_another("at_body"), "leaf framed main cut")

    def test_copy_too_short(self):
        self.assertEqual(self.walk("at_leaf", [0] * 4, "truncated", r14="in_framed"), "leaf framed cut")
        self.assertIn("deeper than the recorded copy", self.cause)

    def test_kernels_chain_is_kept_only_through_apcs_frames(self):
        self.assertEqual(self.walk(chain=["at_body", "in_main", "in_start"]), "framed cut")
        self.assertEqual(self.walk(chain=["in_arm", "in_main", "in_start"]), "in_arm_state main cut")


class AArch64(MadeUp):
    source, target, pc, sp = "aarch64.s", "aarch64-linux-gnu", "r32", "r31"
    MAIN = [0, "in_start", 0, 0]

    def test_signed_return_addresses_with_and_without_the_mask(self):
        stack = [0, self.labels["in_start"] | 0x35 << 48, 0, 0]
        lr = self.labels["in_main"] | 0x7A << 48
        for settings in ([], [f"mask={0x7F << 48:x}"]):
            self.assertEqual(self.walk("at_leaf", stack, *settings, r30=lr), "leaf main _start")

    def test_epilogue_that_the_table_does_not_describe(self):
        stale = [0, "in_main", 0, 0, *self.MAIN]
        self.assertEqual(self.walk("at_undescribed_epilogue", stale, r30="in_start"), "main _start")

    def test_code_without_a_table(self):
        stack = [0, "in_main", 0, 0, 0, 0, *self.MAIN]
        self.assertEqual(self.walk("at_leaf", stack, r30="in_without_table"), "leaf without_table main _start")

    def test_lazy_binder_whose_table_leaves_out_what_the_plt_pushed(self):
        stack = [0, 0, 0, "in_main", *self.MAIN]
        self.assertEqual(self.walk("at_leaf", stack, r30="in_lazy_binder"), "leaf lazy_binder main _start")

    def test_first_frame_that_returns_to_zero(self):
        arguments = [1, SP + 200, 0, 0, 9, "_start"]
        self.assertEqual(self.walk("at_leaf", [0] * 4 + arguments, r30="in_main"), "leaf main")
        self.assertEqual(self.walk("at_leaf", [0] * 5 + ["in_start", *arguments], r30="in_main"), "leaf main cut")

    def test_generated_code_by_its_frame_pointer(self):
        stack = [SP + 48, "in_main", 0, 0, 0, 0, *self.MAIN]
        found = self.walk(GENERATED, stack, f"generated={GENERATED:x},100000", r29=SP)
        self.assertEqual(found, "generated main _start guessed")

    def test_signal_frame(self):
        stack = [0] * 69 + ["in_main", SP + 4704, "at_leaf"] + [0] * 516 + self.MAIN
        self.assertEqual(self.walk("at_leaf", stack, r30="at_signal_return"), "leaf signal_return leaf main _start")

    def test_kernels_chain_gains_the_caller_of_a_leaf(self):
        self.assertEqual(self.walk("at_leaf", chain=["at_leaf", "in_start"], r30="in_main"), "leaf main _start")
        self.assertEqual(self.walk(chain=["at_leaf", "in_start"]), "leaf _start guessed")


class X86(MadeUp):
    source, target, pc, sp = "x86_64.s", "x86_64-linux-gnu", "r16", "r7"
    MAIN = [0, "in_start"]

    def test_frame_pointer_that_has_been_popped(self):
        self.assertEqual(self.walk("at_popped", ["in_main", *self.MAIN], r6=SP + 8), "popped main _start")

    def test_expressions(self):
        stack = [SP + 32, SP + 32, 0, "in_main", *self.MAIN]
        self.assertEqual(self.walk("at_realigned", stack, r6=SP + 8), "realigned main _start")

    def test_code_without_a_table(self):
        stack = [SP + 16, "in_main", *self.MAIN]
        self.assertEqual(self.walk("at_without_table", stack, r6=SP), "without_table main _start guessed")
        self.assertEqual(self.walk("at_half_made_frame", stack, r6=SP + 16), "without_table main _start")

    def test_signal_frame(self):
        stack = ["at_signal_return"] + [0] * 15 + [SP + 200, 0, 0, 0, 0, SP + 192, "at_popped", 0]
        found = self.walk("at_popped", stack + ["in_main", *self.MAIN])
        self.assertEqual(found, "popped signal_return popped main _start")

    def test_kernels_chain_ends_at_rubbish(self):
        self.assertEqual(self.walk(chain=["in_main", "in_start"]), "main _start")
        self.assertEqual(self.walk(chain=["in_main", "at_without_table", "in_start"]), "main cut")


if __name__ == "__main__":
    harness.main()

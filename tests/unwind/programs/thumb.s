@ One function for each oddity of 32-bit Arm code. Labels that start with "at_" are where a sample falls, and those
@ that start with "in_" are return addresses. The tests strip every symbol.
	.syntax unified
	.arch armv7-a
	.fpu vfpv3
	.macro function name
	.align 2
	.type \name, %function
\name:
	.endm
	.text
	.thumb
	.global _start

function _start
	mov lr, #0
	bl main
in_start:
	udf #0
	.space 128

function main
	push {r4, lr}
	blx r3
in_main:
	bl leaf
in_main_after_leaf:
	bl passes_on
in_main_after_tail_call:
	pop {r4, pc}

function leaf
	adds r0, #1
at_leaf:
	bx lr

function passes_on
	push {r4, lr}
	pop {r4, lr}
	b.w tail_called

function framed
at_entry:
	push {r4, r5, lr}
at_pushed:
	vpush {d8}
	sub sp, #12
at_body:
	bl leaf
in_framed:
	add sp, #12
at_epilogue:
	vpop {d8}
	pop {r4, r5, pc}

function tail_called
	movs r0, #0
at_tail_called:
	bx lr

function shrink_wrapped
	cbz r0, at_early_exit
	push {r4, lr}
	cmp r1, #0
	itt eq
	moveq r0, #0
	popeq {r4, pc}
at_after_conditional_return:
	bl leaf
	pop {r4, pc}
at_early_exit:
	bx lr

function with_alloca
	push {r7, lr}
	add r7, sp, #0
	cbz r0, 1f
	sub sp, sp, r0
1:	bl leaf
in_with_alloca:
	mov sp, r7
	pop {r7, pc}

function with_table
	push {r4, lr}
	cmp r0, #1
	bhi 2f
	tbb [pc, r0]
0:	.byte (1f - 0b) / 2, (at_case - 0b) / 2
1:	ldr r0, 3f
2:	pop {r4, pc}
3:	.word 0xb0a0b0a0 @ would be "sub sp, #128", twice
at_case:
	movs r0, #1
	b 2b

function with_computed_goto
	push {r4, lr}
	sub sp, #8
	bx r0
at_label:
	add sp, #8
	pop {r4, pc}

function ends_in_call
	push {r3, lr}
	bl leaf
in_ends_in_call:

function after_noreturn
at_after_noreturn:
	adds r0, #2
	bx lr

function with_large_frame
	push {r4, lr}
	ldr r4, =-1024
	add sp, r4
at_large_frame:
	add sp, #1024
	pop {r4, pc}
	.ltorg

	.arm
function in_arm_state
	mov ip, sp
	push {fp, ip, lr, pc}
	sub fp, ip, #4
	mov lr, pc
	bx r3
in_arm:
	ldmdb fp, {fp, sp, pc}

function veneer
at_veneer:
	movw ip, #0x1234
	movt ip, #0x1234
	bx ip

	.thumb
function signal_return
at_signal_return:
	mov.w r7, #119
	svc #0

function never_returns
	sub sp, #8
	bl leaf
in_never_returns:
	b .

function starts_it
	push {r4, lr}
	sub sp, #16
	blx r0
	udf #0

function calls_starter
	push {r4, lr}
	bl starts_it
in_calls_starter:
	pop {r4, pc}

function clone
	movs r7, #120
	svc #0
	cbz r0, 1f
	bx lr
1:	blx r1
in_clone:
	movs r7, #1
	svc #0

function indexed
	.fnstart
at_indexed_entry:
	.save {r4, lr}
	push {r4, lr}
	.pad #8
	sub sp, #8
	bl leaf
in_indexed:
	add sp, #8
at_indexed_epilogue:
	pop {r4, pc}
	.fnend

function cannot_unwind
	.fnstart
	.cantunwind
	push {r4, lr}
	bl leaf
in_cannot_unwind:
	pop {r4, pc}
	.fnend

	.global __aeabi_unwind_cpp_pr0
function __aeabi_unwind_cpp_pr0
	bx lr

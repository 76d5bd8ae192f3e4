// As thumb.s, for AArch64.
	.arch armv8.3-a+pauth
	.text
	.global _start

_start:
	.cfi_startproc
	.cfi_undefined x30
	bl main
in_start:
	brk #0
	.cfi_endproc
	.space 128

main:
	.cfi_startproc
	paciasp
	.cfi_negate_ra_state
	stp x29, x30, [sp, #-32]!
	.cfi_def_cfa_offset 32
	.cfi_offset x29, -32
	.cfi_offset x30, -24
	mov x29, sp
	blr x1
in_main:
	ldp x29, x30, [sp], #32
at_undescribed_epilogue:
	retaa
	.cfi_endproc

leaf:
	.cfi_startproc
at_leaf:
	ret
	.cfi_endproc

without_table:
	sub sp, sp, #48
	str x30, [sp, #8]
at_without_table:
	bl leaf
in_without_table:
	ldr x30, [sp, #8]
	add sp, sp, #48
	ret

lazy_binder:
	.cfi_startproc
	.cfi_offset x30, 8
	stp x8, x9, [sp, #-16]!
	.cfi_adjust_cfa_offset 16
	bl leaf
in_lazy_binder:
	brk #0
	.cfi_endproc

signal_return:
at_signal_return:
	mov x8, #139
	svc #0

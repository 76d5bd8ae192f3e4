# As thumb.s, for x86-64.
	.text
	.global _start

_start:
	.cfi_startproc
	.cfi_undefined rip
	call main
in_start:
	hlt
	.cfi_endproc
	.space 128

main:
	.cfi_startproc
	push %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset rbp, -16
	mov %rsp, %rbp
	.cfi_def_cfa_register rbp
	call *%rax
in_main:
	leave
	.cfi_def_cfa rsp, 8
	ret
	.cfi_endproc

popped:
	.cfi_startproc
	push %rbp
	.cfi_def_cfa_offset 16
	.cfi_offset rbp, -16
	pop %rbp
	.cfi_def_cfa_offset 8
at_popped:
	ret
	.cfi_endproc

realigned:
	.cfi_startproc
	# The CFA is stored at rbp - 8, and the caller's rbp at rbp.
	.cfi_escape 0x0f, 3, 0x76, 0x78, 0x06
	.cfi_escape 0x10, 6, 2, 0x76, 0
at_realigned:
	nop
	.cfi_endproc

without_table:
	push %rbp
at_half_made_frame:
	mov %rsp, %rbp
at_without_table:
	nop
	pop %rbp
	ret

signal_return:
at_signal_return:
	mov $15, %rax
	syscall

// The places at which stacks begin or change hands, recognised where no table or symbol marks them.
#pragma once

#include "importer/symbols/elf/symbol_table.hpp"
#include "importer/unwind/thread_registers.hpp"

namespace apdkit::importer {

// The kind of frame that lies at sp, if the address is that of the code to which a signal handler returns.
SignalFrame signal_frame_at(const ElfFile& file, uint64_t address, bool interrupted);

// In the first instructions of a program or of the dynamic loader.
bool is_near_entry(const ElfFile& file, uint64_t address);

// Just after the system call that makes a thread, in Arm or AArch64 code.
bool follows_clone(const ElfFile& file, uint64_t address);

// In a function that a runtime puts at the bottom of the stacks that it makes itself.
bool is_in_stack_starter(const SymbolTable& symbols, uint64_t address);

}  // namespace apdkit::importer

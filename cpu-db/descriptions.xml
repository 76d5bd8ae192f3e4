<?xml version="1.0" encoding="UTF-8"?>
<!-- The words for events, once for all the cores that have them. -->
<events>
  <event mnemonic="cpu_cycles" title="Cycles" description="Clock cycles of the core; most cores stop counting while they sleep"/>
  <event mnemonic="inst_retired" title="Instructions" description="Instructions that ran to completion"/>
  <event mnemonic="instr_exec" title="Instructions" description="Instructions that were executed"/>
  <event mnemonic="inst_out_of_rename_stage" title="Instructions (approximate)" description="Instructions that left the register renaming stage, some of which are later thrown away"/>
  <event mnemonic="inst_spec" title="Instructions, speculative" description="Instructions started, whether or not they completed"/>
  <event mnemonic="sw_incr" title="Software increments" description="Writes to the PMU's software increment register"/>
  <event mnemonic="l1i_cache" title="L1 instruction cache accesses" description="Fetches that looked in the level 1 instruction cache"/>
  <event mnemonic="l1i_cache_refill" title="L1 instruction cache refills" description="Lines brought into the level 1 instruction cache after a miss"/>
  <event mnemonic="l1i_cache_lmiss" title="L1 instruction cache slow misses" description="Fetches that missed the level 1 instruction cache and had a long wait"/>
  <event mnemonic="l1i_tlb" title="L1 instruction TLB accesses" description="Address translations for fetches"/>
  <event mnemonic="l1i_tlb_refill" title="L1 instruction TLB refills" description="Fetches whose page was not in the level 1 instruction TLB"/>
  <event mnemonic="l1d_cache" title="L1 data cache accesses" description="Loads and stores that looked in the level 1 data cache"/>
  <event mnemonic="l1d_cache_rd" title="L1 data cache reads" description="Loads that looked in the level 1 data cache"/>
  <event mnemonic="l1d_cache_wr" title="L1 data cache writes" description="Stores that looked in the level 1 data cache"/>
  <event mnemonic="l1d_cache_refill" title="L1 data cache refills" description="Lines brought into the level 1 data cache after a miss"/>
  <event mnemonic="l1d_cache_refill_rd" title="L1 data cache refills by reads" description="Lines brought into the level 1 data cache for a load"/>
  <event mnemonic="l1d_cache_refill_wr" title="L1 data cache refills by writes" description="Lines brought into the level 1 data cache for a store"/>
  <event mnemonic="l1d_cache_refill_inner" title="L1 data cache refills from the cluster" description="Level 1 data refills served from inside the cluster"/>
  <event mnemonic="l1d_cache_refill_outer" title="L1 data cache refills from outside" description="Level 1 data refills served from outside the cluster"/>
  <event mnemonic="l1d_cache_wb" title="L1 data cache write-backs" description="Lines that the level 1 data cache wrote to the next level"/>
  <event mnemonic="l1d_cache_wb_victim" title="L1 data cache evictions" description="Level 1 data lines written back to make room for others"/>
  <event mnemonic="l1d_cache_wb_clean" title="L1 data cache cleans" description="Level 1 data lines written back for maintenance or coherency"/>
  <event mnemonic="l1d_cache_inval" title="L1 data cache invalidations" description="Level 1 data lines that were invalidated"/>
  <event mnemonic="l1d_cache_allocate" title="L1 data cache allocations" description="Level 1 data lines claimed without being read first"/>
  <event mnemonic="l1d_cache_lmiss_rd" title="L1 data cache slow read misses" description="Loads that missed the level 1 data cache and had a long wait"/>
  <event mnemonic="l1d_tlb" title="L1 data TLB accesses" description="Address translations for loads and stores"/>
  <event mnemonic="l1d_tlb_refill" title="L1 data TLB refills" description="Loads and stores whose page was not in the level 1 data TLB"/>
  <event mnemonic="l2d_cache" title="L2 cache accesses" description="Requests that looked in the level 2 cache"/>
  <event mnemonic="l2d_cache_rd" title="L2 cache reads" description="Reads that looked in the level 2 cache"/>
  <event mnemonic="l2d_cache_wr" title="L2 cache writes" description="Writes that looked in the level 2 cache"/>
  <event mnemonic="l2d_cache_refill" title="L2 cache refills" description="Lines brought into the level 2 cache after a miss"/>
  <event mnemonic="l2d_cache_refill_rd" title="L2 cache refills by reads" description="Lines brought into the level 2 cache for a read"/>
  <event mnemonic="l2d_cache_refill_wr" title="L2 cache refills by writes" description="Lines brought into the level 2 cache for a write"/>
  <event mnemonic="l2d_cache_wb" title="L2 cache write-backs" description="Lines that the level 2 cache wrote to the next level or to memory"/>
  <event mnemonic="l2d_cache_wb_victim" title="L2 cache evictions" description="Level 2 lines written back to make room for others"/>
  <event mnemonic="l2d_cache_wb_clean" title="L2 cache cleans" description="Level 2 lines written back for maintenance or coherency"/>
  <event mnemonic="l2d_cache_inval" title="L2 cache invalidations" description="Level 2 lines that were invalidated"/>
  <event mnemonic="l2d_cache_allocate" title="L2 cache allocations" description="Level 2 lines claimed without being read first"/>
  <event mnemonic="l2d_cache_lmiss_rd" title="L2 cache slow read misses" description="Reads that missed the level 2 cache and had a long wait"/>
  <event mnemonic="l2d_tlb" title="L2 TLB accesses" description="Address translations that reached the level 2 TLB"/>
  <event mnemonic="l2d_tlb_refill" title="L2 TLB refills" description="Address translations that the level 2 TLB did not hold"/>
  <event mnemonic="l3d_cache" title="L3 cache accesses" description="Requests that looked in the level 3 cache"/>
  <event mnemonic="l3d_cache_rd" title="L3 cache reads" description="Reads that looked in the level 3 cache"/>
  <event mnemonic="l3d_cache_refill" title="L3 cache refills" description="Lines brought into the level 3 cache after a miss"/>
  <event mnemonic="l3d_cache_allocate" title="L3 cache allocations" description="Level 3 lines claimed without being read first"/>
  <event mnemonic="ll_cache_rd" title="Last-level cache reads" description="Reads that looked in the cache nearest to memory"/>
  <event mnemonic="ll_cache_miss_rd" title="Last-level cache read misses" description="Reads that the cache nearest to memory did not hold"/>
  <event mnemonic="dtlb_walk" title="Data page table walks" description="Loads and stores that no TLB could translate"/>
  <event mnemonic="itlb_walk" title="Instruction page table walks" description="Fetches that no TLB could translate"/>
  <event mnemonic="ld_retired" title="Loads" description="Completed instructions that read memory"/>
  <event mnemonic="st_retired" title="Stores" description="Completed instructions that wrote memory"/>
  <event mnemonic="unaligned_ldst_retired" title="Unaligned accesses" description="Completed loads and stores whose address was not aligned"/>
  <event mnemonic="mem_access" title="Memory accesses" description="Reads and writes of data, whether or not a cache held it"/>
  <event mnemonic="mem_access_rd" title="Memory reads" description="Reads of data, whether or not a cache held it"/>
  <event mnemonic="mem_access_wr" title="Memory writes" description="Writes of data, whether or not a cache held it"/>
  <event mnemonic="memory_error" title="Memory errors" description="Parity or ECC errors in the core's own memories"/>
  <event mnemonic="remote_access" title="Remote accesses" description="Accesses that went to another socket or chip"/>
  <event mnemonic="bus_access" title="Bus accesses" description="Transfers on the bus that leads out of the core or its cluster"/>
  <event mnemonic="bus_access_rd" title="Bus reads" description="Read transfers on the bus that leads out of the core or its cluster"/>
  <event mnemonic="bus_access_wr" title="Bus writes" description="Write transfers on the bus that leads out of the core or its cluster"/>
  <event mnemonic="bus_cycles" title="Bus cycles" description="Clock cycles of the bus"/>
  <event mnemonic="cnt_cycles" title="Constant-rate cycles" description="Cycles of a clock that does not follow the core's frequency"/>
  <event mnemonic="exc_taken" title="Exceptions" description="Exceptions of every kind: interrupts, system calls and faults"/>
  <event mnemonic="exc_return" title="Exception returns" description="Returns from an exception handler"/>
  <event mnemonic="exc_irq" title="Interrupts" description="IRQ exceptions taken"/>
  <event mnemonic="exc_fiq" title="Fast interrupts" description="FIQ exceptions taken"/>
  <event mnemonic="exc_svc" title="System calls" description="Supervisor call exceptions taken"/>
  <event mnemonic="exc_undef" title="Undefined instructions" description="Exceptions for an undefined instruction, and other synchronous ones"/>
  <event mnemonic="exc_pabort" title="Instruction aborts" description="Faults on fetching an instruction"/>
  <event mnemonic="exc_dabort" title="Data aborts" description="Faults on a load or store"/>
  <event mnemonic="exc_hvc" title="Hypervisor calls" description="Hypervisor call exceptions taken"/>
  <event mnemonic="exc_smc" title="Secure monitor calls" description="Secure monitor call exceptions taken"/>
  <event mnemonic="cid_write_retired" title="Context ID writes" description="Writes to the context ID register"/>
  <event mnemonic="ttbr_write_retired" title="Page table switches" description="Writes to a translation table base register"/>
  <event mnemonic="pc_write_retired" title="Branches taken" description="Completed instructions that changed the program counter"/>
  <event mnemonic="pc_write_spec" title="Branches, speculative" description="Changes of the program counter, whether or not they completed"/>
  <event mnemonic="br_retired" title="Branches" description="Completed branch instructions, taken or not"/>
  <event mnemonic="br_immed_retired" title="Direct branches" description="Completed branches whose target is in the instruction"/>
  <event mnemonic="br_return_retired" title="Returns" description="Completed returns from a function"/>
  <event mnemonic="br_pred" title="Predictable branches" description="Branches that the predictor could handle, speculative ones included"/>
  <event mnemonic="br_mis_pred" title="Branch mispredictions" description="Branches predicted wrongly or not at all, speculative ones included"/>
  <event mnemonic="br_mis_pred_retired" title="Branch mispredictions, completed" description="Completed branches that had been predicted wrongly"/>
  <event mnemonic="br_immed_spec" title="Direct branches, speculative" description="Branches whose target is in the instruction, whether or not they completed"/>
  <event mnemonic="br_return_spec" title="Returns, speculative" description="Returns from a function, whether or not they completed"/>
  <event mnemonic="br_indirect_spec" title="Indirect branches, speculative" description="Branches to a computed address, whether or not they completed"/>
  <event mnemonic="br_cond" title="Conditional branches" description="Conditional branches executed"/>
  <event mnemonic="br_cond_mispred" title="Conditional branch mispredictions" description="Conditional branches that were predicted wrongly"/>
  <event mnemonic="br_indirect_mispred" title="Indirect branch mispredictions" description="Indirect branches that were predicted wrongly"/>
  <event mnemonic="br_indirect_mispred_addr" title="Indirect target mispredictions" description="Indirect branches whose target address was predicted wrongly"/>
  <event mnemonic="ld_spec" title="Loads, speculative" description="Load operations, whether or not they completed"/>
  <event mnemonic="st_spec" title="Stores, speculative" description="Store operations, whether or not they completed"/>
  <event mnemonic="dp_spec" title="Integer operations, speculative" description="Integer data processing, whether or not it completed"/>
  <event mnemonic="ase_spec" title="Neon operations, speculative" description="Advanced SIMD operations, whether or not they completed"/>
  <event mnemonic="vfp_spec" title="Floating-point operations, speculative" description="Scalar floating-point operations, whether or not they completed"/>
  <event mnemonic="crypto_spec" title="Cryptographic operations, speculative" description="Cryptographic operations, whether or not they completed"/>
  <event mnemonic="op_retired" title="Operations" description="Micro-operations that ran to completion"/>
  <event mnemonic="op_spec" title="Operations, speculative" description="Micro-operations started, whether or not they completed"/>
  <event mnemonic="stall" title="Stalled cycles" description="Cycles in which no operation was sent for execution"/>
  <event mnemonic="stall_frontend" title="Front-end stalled cycles" description="Cycles with no instruction ready to be sent for execution"/>
  <event mnemonic="stall_backend" title="Back-end stalled cycles" description="Cycles in which instructions were ready but could not be accepted"/>
  <event mnemonic="stall_backend_mem" title="Memory stalled cycles" description="Back-end stalled cycles spent waiting for memory"/>
  <event mnemonic="stall_slot" title="Empty slots" description="Issue slots in which no operation was sent"/>
  <event mnemonic="stall_slot_frontend" title="Front-end empty slots" description="Issue slots left empty for want of an instruction"/>
  <event mnemonic="stall_slot_backend" title="Back-end empty slots" description="Issue slots left empty because the back end was busy"/>
  <event mnemonic="stall_frontend_flush" title="Flush stalled cycles" description="Front-end stalled cycles spent recovering from a pipeline flush"/>
  <event mnemonic="ext_mem_req" title="External memory requests" description="Requests to memory outside the core"/>
  <event mnemonic="ext_mem_req_nc" title="Uncached external requests" description="Requests to non-cacheable memory outside the core"/>
  <event mnemonic="ext_snoop" title="Snoops" description="Data that another core's cache supplied"/>
  <event mnemonic="prefetch_linefill" title="Prefetched lines" description="Cache lines fetched by the prefetcher"/>
  <event mnemonic="prefetch_linefill_drop" title="Dropped prefetches" description="Line fetches that the prefetcher gave up"/>
  <event mnemonic="read_alloc_enter" title="Entries to read-allocate mode" description="Times the core stopped allocating cache lines for a stream of writes"/>
  <event mnemonic="read_alloc" title="Read-allocate mode" description="Time in the mode where a stream of writes allocates no cache lines"/>
  <event mnemonic="stall_sb_full" title="Store buffer stalls" description="Stalls of a write because the store buffer was full"/>
  <event mnemonic="etm_ext_out0" title="Trace unit output 0" description="Pulses on the trace unit's external output 0"/>
  <event mnemonic="etm_ext_out1" title="Trace unit output 1" description="Pulses on the trace unit's external output 1"/>
  <event mnemonic="icache_throttle" title="Instruction cache throttles" description="Times that instruction fetching was throttled"/>
  <event mnemonic="pre_decode_err" title="Pre-decode errors" description="Errors in pre-decoding instructions"/>
  <event mnemonic="l1i_cache_err" title="L1 instruction cache errors" description="Memory errors in the level 1 instruction cache"/>
  <event mnemonic="l1d_cache_err" title="L1 data cache errors" description="Memory errors in the level 1 data cache"/>
  <event mnemonic="tlb_err" title="TLB errors" description="Memory errors in a TLB"/>
  <event mnemonic="ic_dep_stall" title="Instruction cache stalls" description="Cycles with an empty instruction queue during an instruction cache miss"/>
  <event mnemonic="iutlb_dep_stall" title="Instruction TLB stalls" description="Cycles with an empty instruction queue during an instruction micro-TLB miss"/>
  <event mnemonic="decode_dep_stall" title="Decode stalls" description="Cycles with an empty instruction queue during a pre-decode error"/>
  <event mnemonic="other_iq_dep_stall" title="Other instruction queue stalls" description="Cycles with an empty instruction queue for any other reason"/>
  <event mnemonic="agu_dep_stall" title="Address stalls" description="Cycles in which a load or store waited for its address"/>
  <event mnemonic="simd_dep_stall" title="Neon and floating-point stalls" description="Cycles spent waiting for a Neon or floating-point result"/>
  <event mnemonic="other_interlock_stall" title="Other interlock stalls" description="Cycles spent waiting for any other earlier result"/>
  <event mnemonic="ld_dep_stall" title="Load stalls" description="Cycles stalled by a load that missed"/>
  <event mnemonic="st_dep_stall" title="Store stalls" description="Cycles stalled by a store"/>
  <event mnemonic="icache_miss" title="Instruction cache misses" description="Fetches that the instruction cache did not hold"/>
  <event mnemonic="dcache_access" title="Data cache accesses" description="Loads and stores that reached the data cache"/>
  <event mnemonic="dcache_miss" title="Data cache misses" description="Loads and stores that the data cache did not hold"/>
  <event mnemonic="dcache_wback" title="Data cache write-backs" description="Write-backs from the data cache"/>
  <event mnemonic="itlb_miss" title="Instruction TLB misses" description="Fetches whose page was not in the first TLB"/>
  <event mnemonic="dtlb_miss" title="Data TLB misses" description="Loads and stores whose page was not in the first TLB"/>
  <event mnemonic="main_tlb_miss" title="Main TLB misses" description="Address translations that the main TLB did not hold"/>
  <event mnemonic="br_exec" title="Branches" description="Branch instructions executed, taken or not"/>
  <event mnemonic="br_mispredict" title="Branch mispredictions" description="Branches that were predicted wrongly"/>
  <event mnemonic="ibuf_stall" title="Instruction buffer stalls" description="Cycles in which the instruction buffer had nothing to deliver"/>
  <event mnemonic="ddep_stall" title="Data dependency stalls" description="Cycles spent waiting for an earlier result"/>
  <event mnemonic="lsu_full_stall" title="Load-store queue stalls" description="Cycles stalled because the load-store queue was full"/>
  <event mnemonic="l2_access" title="L2 cache accesses" description="Requests that looked in the level 2 cache"/>
  <event mnemonic="l2_cache_miss" title="L2 cache misses" description="Cacheable requests that the level 2 cache did not hold"/>
  <event mnemonic="l1_inst" title="L1 instruction cache accesses" description="Fetches that looked in the level 1 instruction cache"/>
  <event mnemonic="predictable_funct_returns" title="Returns" description="Function returns that the predictor could handle"/>
  <event mnemonic="icache_dep_stall_cycles" title="Instruction cache stalls" description="Cycles spent waiting for the instruction cache"/>
  <event mnemonic="dcache_dep_stall_cycles" title="Data cache stalls" description="Cycles spent waiting for the data cache"/>
  <event mnemonic="issue_stage_no_inst" title="Cycles with no issue" description="Cycles in which no instruction was issued"/>
  <event mnemonic="cycles_inst_stall" title="Cycles with no instruction" description="Cycles with no instruction ready to issue"/>
  <event mnemonic="imp_wfx_clock_cycles" title="Waiting cycles" description="Clock cycles spent in WFI or WFE"/>
</events>

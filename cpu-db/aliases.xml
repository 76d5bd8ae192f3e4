<?xml version="1.0" encoding="UTF-8"?>
<aliases>
  <!-- Portable names, and perf's. Each stands for the first of its events that a core has. Events marked as the same
       stand in for each other when a configuration is carried over to another core. -->
  <alias names="cycles cpu-cycles ccnt" events="cpu_cycles"/>
  <alias names="instructions" events="inst_retired inst_out_of_rename_stage instr_exec instructions" same="yes"/>
  <alias names="branches branch-instructions" events="br_retired pc_write_retired br_exec pc_write_spec br_pred branch_instructions"/>
  <alias names="branch_miss branch-misses branch_mispredict" events="br_mis_pred br_mispredict branch_misses" same="yes"/>
  <alias names="branch-loads" events="br_pred"/>
  <alias names="branch-load-misses" events="br_mis_pred"/>
  <alias names="returns" events="br_return_retired predictable_funct_returns proc_ret_exec br_return_spec"/>
  <alias names="loads" events="ld_retired ld_spec"/>
  <alias names="stores" events="st_retired st_spec"/>
  <alias names="exceptions" events="exc_taken"/>
  <alias names="l1d_access l1-dcache-loads" events="l1d_cache dcache_access l1_dcache_loads" same="yes"/>
  <alias names="l1d_refill l1d_miss l1-dcache-load-misses" events="l1d_cache_refill dcache_miss l1_dcache_load_misses" same="yes"/>
  <alias names="l1d_writeback" events="l1d_cache_wb dcache_wback"/>
  <alias names="l1-dcache-stores" events="l1d_cache_wr dcache_wr"/>
  <alias names="l1-dcache-store-misses" events="l1d_cache_refill_wr dcache_wr_miss"/>
  <alias names="cache-references" events="l1d_cache dcache_access"/>
  <alias names="cache-misses" events="l1d_cache_refill dcache_miss"/>
  <alias names="l1i_access l1-icache-loads" events="l1i_cache l1_inst l1_icache_access icache_access l1_icache_loads" same="yes"/>
  <alias names="l1i_refill l1i_miss l1-icache-load-misses" events="l1i_cache_refill icache_miss l1_icache_load_misses" same="yes"/>
  <alias names="l2_access l2d_access" events="l2d_cache l2_access" same="yes"/>
  <alias names="l2_refill l2_miss l2d_refill" events="l2d_cache_refill l2_cache_miss" same="yes"/>
  <alias names="l2_writeback" events="l2d_cache_wb"/>
  <alias names="l3_access" events="l3d_cache"/>
  <alias names="l3_refill l3_miss" events="l3d_cache_refill"/>
  <alias names="llc_access llc-loads" events="ll_cache_rd llc_loads" same="yes"/>
  <alias names="llc_miss llc-load-misses" events="ll_cache_miss_rd llc_load_misses" same="yes"/>
  <alias names="dtlb_access dtlb-loads" events="l1d_tlb l1_dtlb_access dtlb_access dtlb_loads" same="yes"/>
  <alias names="dtlb_refill dtlb_miss dtlb-load-misses" events="l1d_tlb_refill dtlb_miss dtlb_load_misses" same="yes"/>
  <alias names="itlb_access itlb-loads" events="l1i_tlb l1_itlb_access itlb_loads" same="yes"/>
  <alias names="itlb_refill itlb_miss itlb-load-misses" events="l1i_tlb_refill itlb_miss itlb_load_misses" same="yes"/>
  <alias names="frontend_stalls stalled-cycles-frontend idle-cycles-frontend" events="stall_frontend icache_dep_stall_cycles cycles_inst_stall ibuf_stall stalled_cycles_frontend"/>
  <alias names="backend_stalls stalled-cycles-backend idle-cycles-backend" events="stall_backend issue_stage_no_inst lsu_full_stall stalled_cycles_backend"/>
  <alias names="ref-cycles" events="cnt_cycles"/>

  <!-- Members are in order of worth: those that no longer fit a core's counters are left out. -->
  <preset name="overview" description="A first look: speed, branches, caches, load, memory and heat"
          members="cycles instructions branch_mpki l1d_cache_mpki l2_cache_mpki l1i_cache_mpki cpu_user cpu_system cpu_freq mem_used process_rss temperature"/>
  <preset name="cache" description="Misses at each level of cache"
          members="cycles instructions l1d_cache_mpki l2_cache_mpki l1d_cache_miss_ratio l1i_cache_mpki l2_cache_miss_ratio ll_cache_read_mpki"/>
  <preset name="branch" description="Branches and how well they are predicted"
          members="cycles instructions branch_mpki branch_misprediction_ratio returns"/>
  <preset name="memory" description="Memory traffic, address translation, page faults and memory in use"
          members="cycles instructions mem_access bus_access l1d_tlb_mpki dtlb_mpki l2_cache_mpki l1d_cache_mpki page_faults major_faults mem_used mem_free mem_cached process_rss"/>
  <preset name="io" description="Storage and network traffic, interrupts, and the time spent waiting"
          members="disk_read disk_write net_rx net_tx irq softirq switches io_wait major_faults cpu_user cpu_system"/>
  <preset name="topdown" description="Where the issue slots go: retiring, bad speculation, front end and back end"
          members="retiring backend_bound frontend_bound bad_speculation"/>
</aliases>

<?xml version="1.0" encoding="UTF-8"?>
<!-- Events that descriptions.xml leaves out, each with its mnemonic spelled out. An abbreviation whose meaning is not
     certain stays in capitals. -->
<events>
  <event mnemonic="arb_cme_count" title="Arbitration CME count"/>
  <event mnemonic="ase_inst_spec" title="Neon instruction (speculative)"/>
  <event mnemonic="ase_sve_inst_spec" title="Neon or SVE instruction (speculative)"/>
  <event mnemonic="ase_sve_int16_spec" title="Neon or SVE 16-bit integer (speculative)"/>
  <event mnemonic="ase_sve_int32_spec" title="Neon or SVE 32-bit integer (speculative)"/>
  <event mnemonic="ase_sve_int64_spec" title="Neon or SVE 64-bit integer (speculative)"/>
  <event mnemonic="ase_sve_int8_spec" title="Neon or SVE 8-bit integer (speculative)"/>
  <event mnemonic="ase_sve_int_spec" title="Neon or SVE integer (speculative)"/>
  <event mnemonic="ase_sve_spec" title="Neon or SVE (speculative)"/>
  <event mnemonic="axi_read" title="AXI read"/>
  <event mnemonic="axi_write" title="AXI write"/>
  <event mnemonic="biu_ext_mem_req" title="BIU external memory request"/>
  <event mnemonic="biu_ext_mem_req_nc" title="BIU external memory request non-cacheable"/>
  <event mnemonic="bl_immed_taken_retired" title="Branch with link direct taken (completed)"/>
  <event mnemonic="bl_ind_taken_retired" title="Branch with link indirect taken (completed)"/>
  <event mnemonic="bl_taken_retired" title="Branch with link taken (completed)"/>
  <event mnemonic="br_cond_mis_pred" title="Branch conditional mispredicted"/>
  <event mnemonic="br_cond_pred" title="Branch conditional predicted"/>
  <event mnemonic="br_cond_retired" title="Branch conditional (completed)"/>
  <event mnemonic="br_cond_taken_retired" title="Branch conditional taken (completed)"/>
  <event mnemonic="br_folded" title="Branch folded"/>
  <event mnemonic="br_folded_spec" title="Branch folded (speculative)"/>
  <event mnemonic="br_hint_cond_mis_pred_retired" title="Branch hint conditional mispredicted (completed)"/>
  <event mnemonic="br_hint_cond_pred_retired" title="Branch hint conditional predicted (completed)"/>
  <event mnemonic="br_hint_cond_retired" title="Branch hint conditional (completed)"/>
  <event mnemonic="br_immed_mis_pred_retired" title="Branch direct mispredicted (completed)"/>
  <event mnemonic="br_immed_pred_retired" title="Branch direct predicted (completed)"/>
  <event mnemonic="br_immed_taken_retired" title="Branch direct taken (completed)"/>
  <event mnemonic="br_ind_mis_pred_retired" title="Branch indirect mispredicted (completed)"/>
  <event mnemonic="br_ind_pred_retired" title="Branch indirect predicted (completed)"/>
  <event mnemonic="br_ind_retired" title="Branch indirect (completed)"/>
  <event mnemonic="br_indirect_addr_mis_pred" title="Branch indirect address mispredicted"/>
  <event mnemonic="br_indirect_addr_pred" title="Branch indirect address predicted"/>
  <event mnemonic="br_indirect_mis_pred" title="Branch indirect mispredicted"/>
  <event mnemonic="br_indnr_mis_pred_retired" title="Branch indirect non-return mispredicted (completed)"/>
  <event mnemonic="br_indnr_pred_retired" title="Branch indirect non-return predicted (completed)"/>
  <event mnemonic="br_indnr_taken_retired" title="Branch indirect non-return taken (completed)"/>
  <event mnemonic="br_not_predicted" title="Branch not predicted"/>
  <event mnemonic="br_pred_retired" title="Branch predicted (completed)"/>
  <event mnemonic="br_return_addr_mis_pred" title="Branch return address mispredicted"/>
  <event mnemonic="br_return_addr_pred" title="Branch return address predicted"/>
  <event mnemonic="br_return_mis_pred_retired" title="Branch return mispredicted (completed)"/>
  <event mnemonic="br_return_pred_retired" title="Branch return predicted (completed)"/>
  <event mnemonic="br_skip_mis_pred_retired" title="Branch skip mispredicted (completed)"/>
  <event mnemonic="br_skip_pred_retired" title="Branch skip predicted (completed)"/>
  <event mnemonic="br_skip_retired" title="Branch skip (completed)"/>
  <event mnemonic="br_taken_mis_pred_retired" title="Branch taken mispredicted (completed)"/>
  <event mnemonic="br_taken_pred_retired" title="Branch taken predicted (completed)"/>
  <event mnemonic="br_uncond_retired" title="Branch unconditional (completed)"/>
  <event mnemonic="brb_filtrate" title="BRB filtrate"/>
  <event mnemonic="brnl_immed_taken_retired" title="Branch without link direct taken (completed)"/>
  <event mnemonic="brnl_ind_taken_retired" title="Branch without link indirect taken (completed)"/>
  <event mnemonic="brnl_indnr_taken_retired" title="Branch without link indirect non-return taken (completed)"/>
  <event mnemonic="brnl_taken_retired" title="Branch without link taken (completed)"/>
  <event mnemonic="btb_mis_pred" title="BTB mispredicted"/>
  <event mnemonic="bus_access_normal" title="Bus access normal"/>
  <event mnemonic="bus_access_not_shared" title="Bus access not shared"/>
  <event mnemonic="bus_access_periph" title="Bus access peripheral"/>
  <event mnemonic="bus_access_shared" title="Bus access shared"/>
  <event mnemonic="bus_req" title="Bus request"/>
  <event mnemonic="bus_req_rd" title="Bus request read"/>
  <event mnemonic="bus_req_rd_percyc" title="Bus request read outstanding in each cycle"/>
  <event mnemonic="bus_req_wr" title="Bus request write"/>
  <event mnemonic="bx_stall" title="BX stall"/>
  <event mnemonic="cas_far_spec" title="Compare-and-swap far (speculative)"/>
  <event mnemonic="cas_near_fail" title="Compare-and-swap near fail"/>
  <event mnemonic="cas_near_pass" title="Compare-and-swap near pass"/>
  <event mnemonic="cas_near_spec" title="Compare-and-swap near (speculative)"/>
  <event mnemonic="cas_spec" title="Compare-and-swap (speculative)"/>
  <event mnemonic="cdmiss" title="CDMISS"/>
  <event mnemonic="cimiss" title="CIMISS"/>
  <event mnemonic="cme_bus_access" title="CME bus access"/>
  <event mnemonic="cme_bus_access_rd" title="CME bus access read"/>
  <event mnemonic="cme_bus_access_wr" title="CME bus access write"/>
  <event mnemonic="cme_bus_cycles" title="CME bus cycles"/>
  <event mnemonic="cme_bus_req" title="CME bus request"/>
  <event mnemonic="cme_bus_req_rd" title="CME bus request read"/>
  <event mnemonic="cme_bus_req_rd_percyc" title="CME bus request read outstanding in each cycle"/>
  <event mnemonic="cme_bus_req_wr" title="CME bus request write"/>
  <event mnemonic="cme_cycles" title="CME cycles"/>
  <event mnemonic="cme_dispatch_stall_iq_dp0" title="CME dispatch stall queue DP0"/>
  <event mnemonic="cme_dispatch_stall_iq_dp1" title="CME dispatch stall queue DP1"/>
  <event mnemonic="cme_dispatch_stall_iq_ld" title="CME dispatch stall queue load"/>
  <event mnemonic="cme_dram_access" title="CME DRAM access"/>
  <event mnemonic="cme_dsnp_hit" title="CME data snoop hit"/>
  <event mnemonic="cme_inst_retired" title="CME instruction (completed)"/>
  <event mnemonic="cme_l1d_cache" title="CME L1 data cache"/>
  <event mnemonic="cme_l1d_cache_hit" title="CME L1 data cache hit"/>
  <event mnemonic="cme_l1d_cache_hit_rd" title="CME L1 data cache hit read"/>
  <event mnemonic="cme_l1d_cache_hit_rw" title="CME L1 data cache hit read or write"/>
  <event mnemonic="cme_l1d_cache_hit_rw_fhwprf" title="CME L1 data cache hit read or write first use of a hardware prefetch"/>
  <event mnemonic="cme_l1d_cache_hit_wr" title="CME L1 data cache hit write"/>
  <event mnemonic="cme_l1d_cache_hwprf" title="CME L1 data cache hardware prefetch"/>
  <event mnemonic="cme_l1d_cache_inval" title="CME L1 data cache invalidation"/>
  <event mnemonic="cme_l1d_cache_lmiss_rd" title="CME L1 data cache slow miss read"/>
  <event mnemonic="cme_l1d_cache_miss" title="CME L1 data cache miss"/>
  <event mnemonic="cme_l1d_cache_prf" title="CME L1 data cache prefetch"/>
  <event mnemonic="cme_l1d_cache_prfm" title="CME L1 data cache software prefetch"/>
  <event mnemonic="cme_l1d_cache_rd" title="CME L1 data cache read"/>
  <event mnemonic="cme_l1d_cache_refill" title="CME L1 data cache refill"/>
  <event mnemonic="cme_l1d_cache_refill_hwprf" title="CME L1 data cache refill hardware prefetch"/>
  <event mnemonic="cme_l1d_cache_refill_inner" title="CME L1 data cache refill inner"/>
  <event mnemonic="cme_l1d_cache_refill_outer" title="CME L1 data cache refill outer"/>
  <event mnemonic="cme_l1d_cache_refill_prfm" title="CME L1 data cache refill software prefetch"/>
  <event mnemonic="cme_l1d_cache_refill_rd" title="CME L1 data cache refill read"/>
  <event mnemonic="cme_l1d_cache_refill_wr" title="CME L1 data cache refill write"/>
  <event mnemonic="cme_l1d_cache_rw" title="CME L1 data cache read or write"/>
  <event mnemonic="cme_l1d_cache_wb" title="CME L1 data cache write-back"/>
  <event mnemonic="cme_l1d_cache_wb_clean" title="CME L1 data cache write-back clean"/>
  <event mnemonic="cme_l1d_cache_wb_victim" title="CME L1 data cache write-back victim"/>
  <event mnemonic="cme_l1d_cache_wr" title="CME L1 data cache write"/>
  <event mnemonic="cme_l1d_lfb_hit_rw_fhwprf" title="CME L1 data line-fill buffer hit read or write first use of a hardware prefetch"/>
  <event mnemonic="cme_l3d_cache" title="CME L3 cache"/>
  <event mnemonic="cme_l3d_cache_allocate" title="CME L3 cache allocate"/>
  <event mnemonic="cme_l3d_cache_hit" title="CME L3 cache hit"/>
  <event mnemonic="cme_l3d_cache_hwprf" title="CME L3 cache hardware prefetch"/>
  <event mnemonic="cme_l3d_cache_lmiss_rd" title="CME L3 cache slow miss read"/>
  <event mnemonic="cme_l3d_cache_miss" title="CME L3 cache miss"/>
  <event mnemonic="cme_l3d_cache_prfm" title="CME L3 cache software prefetch"/>
  <event mnemonic="cme_l3d_cache_rd" title="CME L3 cache read"/>
  <event mnemonic="cme_l3d_cache_refill" title="CME L3 cache refill"/>
  <event mnemonic="cme_l3d_cache_refill_prfm" title="CME L3 cache refill software prefetch"/>
  <event mnemonic="cme_l3d_cache_refill_rd" title="CME L3 cache refill read"/>
  <event mnemonic="cme_l3d_cache_rw" title="CME L3 cache read or write"/>
  <event mnemonic="cme_l3d_cache_wr" title="CME L3 cache write"/>
  <event mnemonic="cme_ld_align_lat" title="CME load delayed by alignment"/>
  <event mnemonic="cme_ld_spec" title="CME load (speculative)"/>
  <event mnemonic="cme_ldst_align_lat" title="CME load or store delayed by alignment"/>
  <event mnemonic="cme_ldst_spec" title="CME load or store (speculative)"/>
  <event mnemonic="cme_ll_cache" title="CME last-level cache"/>
  <event mnemonic="cme_ll_cache_hit" title="CME last-level cache hit"/>
  <event mnemonic="cme_ll_cache_miss_rd" title="CME last-level cache miss read"/>
  <event mnemonic="cme_ll_cache_rd" title="CME last-level cache read"/>
  <event mnemonic="cme_mem_access" title="CME memory access"/>
  <event mnemonic="cme_mem_access_rd" title="CME memory access read"/>
  <event mnemonic="cme_mem_access_rd_percyc" title="CME memory access read outstanding in each cycle"/>
  <event mnemonic="cme_mem_access_wr" title="CME memory access write"/>
  <event mnemonic="cme_op_alu_issue" title="CME operation ALU issue"/>
  <event mnemonic="cme_op_divsqrt_issue" title="CME operation divide or square root issue"/>
  <event mnemonic="cme_op_mac_issue" title="CME operation MAC issue"/>
  <event mnemonic="cme_op_mmdp_issue" title="CME operation MMDP issue"/>
  <event mnemonic="cme_op_mmmv_issue" title="CME operation MMMV issue"/>
  <event mnemonic="cme_op_perm_issue" title="CME operation PERM issue"/>
  <event mnemonic="cme_op_retired" title="CME operation (completed)"/>
  <event mnemonic="cme_op_st_issue" title="CME operation store issue"/>
  <event mnemonic="cme_prf_spec" title="CME prefetch (speculative)"/>
  <event mnemonic="cme_remote_access" title="CME remote access"/>
  <event mnemonic="cme_remote_access_rd" title="CME remote access read"/>
  <event mnemonic="cme_st_align_lat" title="CME store delayed by alignment"/>
  <event mnemonic="cme_st_spec" title="CME store (speculative)"/>
  <event mnemonic="cme_stall" title="CME stall"/>
  <event mnemonic="cme_stall_backend" title="CME back-end stall"/>
  <event mnemonic="cme_stall_backend_core" title="CME back-end stall: core"/>
  <event mnemonic="cme_stall_backend_mem" title="CME back-end stall: memory"/>
  <event mnemonic="cme_stall_backend_mem_cache" title="CME back-end stall: memory cache"/>
  <event mnemonic="cme_stall_backend_mem_store" title="CME back-end stall: memory store"/>
  <event mnemonic="cme_stall_backend_pf" title="CME back-end stall: prefetch"/>
  <event mnemonic="cme_stall_frontend" title="CME front-end stall"/>
  <event mnemonic="cme_stall_frontend_cpu" title="CME front-end stall: CPU"/>
  <event mnemonic="cme_stall_frontend_other_cpu" title="CME front-end stall: other CPU"/>
  <event mnemonic="cme_unaligned_ld_spec" title="CME unaligned load (speculative)"/>
  <event mnemonic="cme_unaligned_ldst_spec" title="CME unaligned load or store (speculative)"/>
  <event mnemonic="cme_unaligned_st_spec" title="CME unaligned store (speculative)"/>
  <event mnemonic="coherent_line_hit" title="Coherent line hit"/>
  <event mnemonic="coherent_line_miss" title="Coherent line miss"/>
  <event mnemonic="cp15_utlb_refill" title="CP15 micro-TLB refill"/>
  <event mnemonic="csdb_spec" title="CSDB (speculative)"/>
  <event mnemonic="cti_trigout4" title="CTI TRIGOUT4"/>
  <event mnemonic="cti_trigout5" title="CTI TRIGOUT5"/>
  <event mnemonic="cti_trigout6" title="CTI TRIGOUT6"/>
  <event mnemonic="cti_trigout7" title="CTI TRIGOUT7"/>
  <event mnemonic="cycles_arb_pending_cme" title="Cycles arbitration pending CME"/>
  <event mnemonic="cycles_cme_alloc" title="Cycles CME allocation"/>
  <event mnemonic="cycles_cme_reconnect_pending" title="Cycles CME reconnect pending"/>
  <event mnemonic="cycles_neon_data_stall" title="Cycles Neon data stall"/>
  <event mnemonic="cycles_neon_inst_stall" title="Cycles Neon instruction stall"/>
  <event mnemonic="d_lsu_slot_full" title="D load-store unit slot full"/>
  <event mnemonic="data_engine_clk_en_cycles" title="Data engine clock enabled cycles"/>
  <event mnemonic="data_eviction" title="Data eviction"/>
  <event mnemonic="data_linefill" title="Data linefill"/>
  <event mnemonic="data_wr_dep_stall_cycles" title="Data write dependency stall cycles"/>
  <event mnemonic="dc_civac" title="DC CIVAC"/>
  <event mnemonic="dc_cvac" title="DC CVAC"/>
  <event mnemonic="dc_cvau" title="DC CVAU"/>
  <event mnemonic="dc_isw_l1" title="DC ISW L1"/>
  <event mnemonic="dc_isw_l2" title="DC ISW L2"/>
  <event mnemonic="dc_ivac" title="DC IVAC"/>
  <event mnemonic="dcache_access_cacheable" title="Data cache access cacheable"/>
  <event mnemonic="dcache_data_parity" title="Data cache data parity"/>
  <event mnemonic="dcache_dirty_parity" title="Data cache dirty parity"/>
  <event mnemonic="dcache_evict" title="Data cache evict"/>
  <event mnemonic="dcache_rd" title="Data cache read"/>
  <event mnemonic="dcache_rd_miss" title="Data cache read miss"/>
  <event mnemonic="dcache_self_hit_vipt" title="Data cache self hit VIPT"/>
  <event mnemonic="dcache_tag_parity" title="Data cache tag parity"/>
  <event mnemonic="dcache_wr" title="Data cache write"/>
  <event mnemonic="dcache_wr_miss" title="Data cache write miss"/>
  <event mnemonic="de_iq_full" title="DE queue full"/>
  <event mnemonic="deadblock" title="DEADBLOCK"/>
  <event mnemonic="decode_stall" title="Decode stall"/>
  <event mnemonic="dispatch_stall" title="Dispatch stall"/>
  <event mnemonic="dissue" title="DISSUE"/>
  <event mnemonic="dmb_dep_stall_cycles" title="DMB dependency stall cycles"/>
  <event mnemonic="dmb_inst" title="DMB instruction"/>
  <event mnemonic="dmb_ish" title="DMB ISH"/>
  <event mnemonic="dmb_nsh" title="DMB NSH"/>
  <event mnemonic="dmb_osh" title="DMB OSH"/>
  <event mnemonic="dmb_spec" title="DMB (speculative)"/>
  <event mnemonic="dmb_sy" title="DMB SY"/>
  <event mnemonic="dp_iq_full" title="DP queue full"/>
  <event mnemonic="dpu_br_cond_mis" title="DPU branch conditional mispredicted"/>
  <event mnemonic="dpu_br_cond_retired" title="DPU branch conditional (completed)"/>
  <event mnemonic="dpu_br_ind_mis" title="DPU branch indirect mispredicted"/>
  <event mnemonic="dpu_mem_err_dcu" title="DPU memory error DCU"/>
  <event mnemonic="dpu_mem_err_ifu" title="DPU memory error IFU"/>
  <event mnemonic="dpu_mem_err_tlb" title="DPU memory error TLB"/>
  <event mnemonic="dsb_inst" title="DSB instruction"/>
  <event mnemonic="dsb_ish" title="DSB ISH"/>
  <event mnemonic="dsb_nsh" title="DSB NSH"/>
  <event mnemonic="dsb_osh" title="DSB OSH"/>
  <event mnemonic="dsb_spec" title="DSB (speculative)"/>
  <event mnemonic="dsb_sy" title="DSB SY"/>
  <event mnemonic="dsnp_hit" title="Data snoop hit"/>
  <event mnemonic="dsnp_hit_far" title="Data snoop hit far"/>
  <event mnemonic="dsnp_hit_far_rd" title="Data snoop hit far read"/>
  <event mnemonic="dsnp_hit_far_rw" title="Data snoop hit far read or write"/>
  <event mnemonic="dsnp_hit_far_wr" title="Data snoop hit far write"/>
  <event mnemonic="dsnp_hit_hwprf" title="Data snoop hit hardware prefetch"/>
  <event mnemonic="dsnp_hit_near" title="Data snoop hit near"/>
  <event mnemonic="dsnp_hit_near_rd" title="Data snoop hit near read"/>
  <event mnemonic="dsnp_hit_near_rw" title="Data snoop hit near read or write"/>
  <event mnemonic="dsnp_hit_near_wr" title="Data snoop hit near write"/>
  <event mnemonic="dsnp_hit_rd" title="Data snoop hit read"/>
  <event mnemonic="dsnp_hit_rw" title="Data snoop hit read or write"/>
  <event mnemonic="dsnp_hit_wr" title="Data snoop hit write"/>
  <event mnemonic="dtb_miss" title="DTB miss"/>
  <event mnemonic="dtcm_error" title="DTCM error"/>
  <event mnemonic="dtlb_access" title="Data TLB access"/>
  <event mnemonic="dtlb_alloc" title="Data TLB allocation"/>
  <event mnemonic="dtlb_hwupd" title="Data TLB hardware update"/>
  <event mnemonic="dtlb_miss_dep_stall_cycles" title="Data TLB miss dependency stall cycles"/>
  <event mnemonic="dtlb_step" title="Data TLB step"/>
  <event mnemonic="dtlb_walk_block" title="Data TLB walk block"/>
  <event mnemonic="dtlb_walk_hwprf" title="Data TLB walk hardware prefetch"/>
  <event mnemonic="dtlb_walk_large" title="Data TLB walk large"/>
  <event mnemonic="dtlb_walk_page" title="Data TLB walk page"/>
  <event mnemonic="dtlb_walk_percyc" title="Data TLB walk outstanding in each cycle"/>
  <event mnemonic="dtlb_walk_prfm" title="Data TLB walk software prefetch"/>
  <event mnemonic="dtlb_walk_rw" title="Data TLB walk read or write"/>
  <event mnemonic="dtlb_walk_small" title="Data TLB walk small"/>
  <event mnemonic="eret_mis" title="ERET mispredicted"/>
  <event mnemonic="etmextout" title="Trace unit output"/>
  <event mnemonic="etmextout_0" title="Trace unit output 0"/>
  <event mnemonic="etmextout_1" title="Trace unit output 1"/>
  <event mnemonic="exc_trap_dabort" title="Exception trap data abort"/>
  <event mnemonic="exc_trap_fiq" title="Exception trap FIQ"/>
  <event mnemonic="exc_trap_hyp" title="Exception trap hypervisor"/>
  <event mnemonic="exc_trap_irq" title="Exception trap IRQ"/>
  <event mnemonic="exc_trap_other" title="Exception trap other"/>
  <event mnemonic="exc_trap_pabort" title="Exception trap instruction abort"/>
  <event mnemonic="expl_d_access" title="Explicit data access"/>
  <event mnemonic="ext_interrupts" title="External interrupts"/>
  <event mnemonic="f_mask_cyc" title="FIQ masked cycles"/>
  <event mnemonic="fiq_masked_cycles" title="FIQ masked cycles"/>
  <event mnemonic="fp_bf16_scale2_ops_spec" title="Floating-point BF16 SCALE2 operations (speculative)"/>
  <event mnemonic="fp_dp_scale2_ops_spec" title="Floating-point double-precision SCALE2 operations (speculative)"/>
  <event mnemonic="fp_dp_spec" title="Floating-point double-precision (speculative)"/>
  <event mnemonic="fp_executed_inst" title="Floating-point executed instruction"/>
  <event mnemonic="fp_fixed_ops_spec" title="Floating-point fixed operations (speculative)"/>
  <event mnemonic="fp_hp_scale2_ops_spec" title="Floating-point half-precision SCALE2 operations (speculative)"/>
  <event mnemonic="fp_hp_spec" title="Floating-point half-precision (speculative)"/>
  <event mnemonic="fp_scale2_ops_spec" title="Floating-point SCALE2 operations (speculative)"/>
  <event mnemonic="fp_scale_ops_spec" title="Floating-point scalable operations (speculative)"/>
  <event mnemonic="fp_sp_scale2_ops_spec" title="Floating-point single-precision SCALE2 operations (speculative)"/>
  <event mnemonic="fp_sp_spec" title="Floating-point single-precision (speculative)"/>
  <event mnemonic="fp_spec" title="Floating-point (speculative)"/>
  <event mnemonic="fsu_clock_off_cycles" title="FSU clock off cycles"/>
  <event mnemonic="fx_stall" title="FX stall"/>
  <event mnemonic="glbl_sync" title="Global sync"/>
  <event mnemonic="i_btac_ram_rd" title="I BTAC RAM read"/>
  <event mnemonic="i_data_ram_rd" title="I data RAM read"/>
  <event mnemonic="i_mask_cyc" title="IRQ masked cycles"/>
  <event mnemonic="i_tag_ram_rd" title="I tag RAM read"/>
  <event mnemonic="ic_iallu_rcvd" title="IC IALLU received"/>
  <event mnemonic="ic_iallux" title="IC IALLUX"/>
  <event mnemonic="ic_ivau" title="IC IVAU"/>
  <event mnemonic="ic_ivau_rcvd" title="IC IVAU received"/>
  <event mnemonic="icache_access" title="Instruction cache access"/>
  <event mnemonic="icache_data_parity" title="Instruction cache data parity"/>
  <event mnemonic="icache_tag_parity" title="Instruction cache tag parity"/>
  <event mnemonic="ifill" title="IFILL"/>
  <event mnemonic="ifu_all_thrds_rdy" title="IFU all threads ready"/>
  <event mnemonic="ifu_flushed_excl_tlb_miss" title="IFU flushed excluding TLB miss"/>
  <event mnemonic="ifu_flushed_tlb_miss" title="IFU flushed TLB miss"/>
  <event mnemonic="ifu_goto_idle" title="IFU goto idle"/>
  <event mnemonic="ifu_ic_lf_sp" title="IFU IC LF SP"/>
  <event mnemonic="ifu_ic_lookup_under_miss" title="IFU instruction cache lookup under miss"/>
  <event mnemonic="ifu_ic_miss_under_miss" title="IFU instruction cache miss under miss"/>
  <event mnemonic="ifu_ic_miss_wait" title="IFU instruction cache miss wait"/>
  <event mnemonic="ifu_instr_pushed" title="IFU instruction pushed"/>
  <event mnemonic="ifu_iutlb_miss_wait" title="IFU instruction micro-TLB miss wait"/>
  <event mnemonic="ifu_micro_caddr_mispred" title="IFU micro CADDR mispredicted"/>
  <event mnemonic="ifu_micro_cond_mispred" title="IFU micro conditional mispredicted"/>
  <event mnemonic="ifu_micro_correction" title="IFU micro correction"/>
  <event mnemonic="ifu_micro_hit" title="IFU micro hit"/>
  <event mnemonic="ifu_micro_neg_hit" title="IFU micro neg hit"/>
  <event mnemonic="ifu_micro_no_instr1" title="IFU micro no INSTR1"/>
  <event mnemonic="ifu_micro_no_pred" title="IFU micro no predicted"/>
  <event mnemonic="ifu_not_rdy_for_arb" title="IFU not ready for arbitration"/>
  <event mnemonic="ifu_win_arb_other_act" title="IFU win arbitration other act"/>
  <event mnemonic="ifu_win_arb_other_rdy" title="IFU win arbitration other ready"/>
  <event mnemonic="ii" title="II"/>
  <event mnemonic="imp_ct_flush" title="CT flush"/>
  <event mnemonic="imp_ct_flush_bad_branch" title="CT flush bad branch"/>
  <event mnemonic="imp_ct_flush_isb" title="CT flush ISB"/>
  <event mnemonic="imp_ct_flush_mem" title="CT flush memory"/>
  <event mnemonic="imp_ct_flush_mem_hazard" title="CT flush memory hazard"/>
  <event mnemonic="imp_ct_flush_other" title="CT flush other"/>
  <event mnemonic="imp_ct_flush_predecode_err" title="CT flush predecode error"/>
  <event mnemonic="imp_dram_access" title="DRAM access"/>
  <event mnemonic="imp_inst_spec_ldst_nuke" title="Speculative instruction, load or store nuke"/>
  <event mnemonic="imp_l1d_cache_wr_no_alloc" title="L1 data cache write no allocation"/>
  <event mnemonic="imp_l1d_tlb_refill_ets" title="L1 data TLB refill ETS"/>
  <event mnemonic="imp_l1d_ws_mode" title="L1 data write-streaming mode"/>
  <event mnemonic="imp_l1d_ws_mode_entry" title="L1 data write-streaming mode entry"/>
  <event mnemonic="imp_l2_cache_prefetch_late" title="L2 cache prefetch late"/>
  <event mnemonic="imp_l2_cache_prefetch_useful" title="L2 cache prefetch useful"/>
  <event mnemonic="imp_l2_cache_refill_if" title="L2 cache refill IF"/>
  <event mnemonic="imp_l2_chi_rx_cbusy_0" title="L2 CHI RX CBUSY 0"/>
  <event mnemonic="imp_l2_chi_rx_cbusy_1" title="L2 CHI RX CBUSY 1"/>
  <event mnemonic="imp_l2_chi_rx_cbusy_2" title="L2 CHI RX CBUSY 2"/>
  <event mnemonic="imp_l2_chi_rx_cbusy_3" title="L2 CHI RX CBUSY 3"/>
  <event mnemonic="imp_l2_chi_rx_cbusy_mt" title="L2 CHI RX CBUSY MT"/>
  <event mnemonic="imp_l2d_cache_hit_hwprf" title="L2 cache hit hardware prefetch"/>
  <event mnemonic="imp_l2d_cache_hit_l1dhwprf" title="L2 cache hit L1 data hardware prefetch"/>
  <event mnemonic="imp_l2d_cache_hit_l1dhwprf_fhwprf" title="L2 cache hit L1 data hardware prefetch first use of a hardware prefetch"/>
  <event mnemonic="imp_l2d_cache_hit_prf" title="L2 cache hit prefetch"/>
  <event mnemonic="imp_l2d_cache_hit_rd_fhwprf_correlating" title="L2 cache hit read first use of a hardware prefetch correlating"/>
  <event mnemonic="imp_l2d_cache_hit_rd_fhwprf_offset" title="L2 cache hit read first use of a hardware prefetch offset"/>
  <event mnemonic="imp_l2d_cache_hit_rd_fhwprf_spatial" title="L2 cache hit read first use of a hardware prefetch spatial"/>
  <event mnemonic="imp_l2d_cache_hit_rd_fhwprf_stride" title="L2 cache hit read first use of a hardware prefetch stride"/>
  <event mnemonic="imp_l2d_cache_hit_rd_fhwprf_tlb" title="L2 cache hit read first use of a hardware prefetch TLB"/>
  <event mnemonic="imp_l2d_cache_hwprf_correlating" title="L2 cache hardware prefetch correlating"/>
  <event mnemonic="imp_l2d_cache_hwprf_offset" title="L2 cache hardware prefetch offset"/>
  <event mnemonic="imp_l2d_cache_hwprf_spatial" title="L2 cache hardware prefetch spatial"/>
  <event mnemonic="imp_l2d_cache_hwprf_stride" title="L2 cache hardware prefetch stride"/>
  <event mnemonic="imp_l2d_cache_hwprf_tlb" title="L2 cache hardware prefetch TLB"/>
  <event mnemonic="imp_l2d_cache_l1dhwprf" title="L2 cache L1 data hardware prefetch"/>
  <event mnemonic="imp_l2d_cache_l1hwprf" title="L2 cache L1 hardware prefetch"/>
  <event mnemonic="imp_l2d_cache_refill_hwprf_correlating" title="L2 cache refill hardware prefetch correlating"/>
  <event mnemonic="imp_l2d_cache_refill_hwprf_offset" title="L2 cache refill hardware prefetch offset"/>
  <event mnemonic="imp_l2d_cache_refill_hwprf_spatial" title="L2 cache refill hardware prefetch spatial"/>
  <event mnemonic="imp_l2d_cache_refill_hwprf_stride" title="L2 cache refill hardware prefetch stride"/>
  <event mnemonic="imp_l2d_cache_refill_hwprf_tlb" title="L2 cache refill hardware prefetch TLB"/>
  <event mnemonic="imp_l2d_cache_refill_l1dhwprf" title="L2 cache refill L1 data hardware prefetch"/>
  <event mnemonic="imp_l2d_cache_refill_l1hwprf" title="L2 cache refill L1 hardware prefetch"/>
  <event mnemonic="imp_l2d_cache_stash_dropped" title="L2 cache stash dropped"/>
  <event mnemonic="imp_l2d_lfb_hit_l1dhwprf_fhwprf" title="L2 line-fill buffer hit L1 data hardware prefetch first use of a hardware prefetch"/>
  <event mnemonic="imp_l2d_s2_tlb" title="L2 stage 2 TLB"/>
  <event mnemonic="imp_l2d_s2_tlb_refill" title="L2 stage 2 TLB refill"/>
  <event mnemonic="imp_l2d_walk_tlb" title="L2 walk TLB"/>
  <event mnemonic="imp_l2d_walk_tlb_refill" title="L2 walk TLB refill"/>
  <event mnemonic="imp_l2d_ws_mode" title="L2 write-streaming mode"/>
  <event mnemonic="imp_l2d_ws_mode_wr_count" title="L2 write-streaming mode write count"/>
  <event mnemonic="imp_l3d_cache_hwprf_offset" title="L3 cache hardware prefetch offset"/>
  <event mnemonic="imp_l3d_cache_hwprf_stride" title="L3 cache hardware prefetch stride"/>
  <event mnemonic="imp_l3d_cache_l1dhwprf" title="L3 cache L1 data hardware prefetch"/>
  <event mnemonic="imp_l3d_cache_refill_l1dhwprf" title="L3 cache refill L1 data hardware prefetch"/>
  <event mnemonic="imp_l3d_cache_refill_l2dhwprf" title="L3 cache refill L2 hardware prefetch"/>
  <event mnemonic="imp_l3d_cache_refill_l2dhwprf_correlating" title="L3 cache refill L2 hardware prefetch correlating"/>
  <event mnemonic="imp_l3d_cache_refill_l2dhwprf_offset" title="L3 cache refill L2 hardware prefetch offset"/>
  <event mnemonic="imp_l3d_cache_refill_l2dhwprf_spatial" title="L3 cache refill L2 hardware prefetch spatial"/>
  <event mnemonic="imp_l3d_cache_refill_l2dhwprf_stride" title="L3 cache refill L2 hardware prefetch stride"/>
  <event mnemonic="imp_l3d_cache_refill_l2dhwprf_tlb" title="L3 cache refill L2 hardware prefetch TLB"/>
  <event mnemonic="imp_l3d_ws_mode" title="L3 write-streaming mode"/>
  <event mnemonic="imp_l3d_ws_mode_wr_count" title="L3 write-streaming mode write count"/>
  <event mnemonic="imp_ll_ws_mode" title="Last-level write-streaming mode"/>
  <event mnemonic="imp_ll_ws_mode_wr_count" title="Last-level write-streaming mode write count"/>
  <event mnemonic="imp_ls_rar_hazard" title="Load-store RAR hazard"/>
  <event mnemonic="imp_ls_raw_hazard" title="Load-store RAW hazard"/>
  <event mnemonic="imp_mmu_l2_tlb_refill_prefetch_read" title="MMU L2 TLB refill prefetch read"/>
  <event mnemonic="imp_near_cas" title="Near compare-and-swap"/>
  <event mnemonic="imp_near_cas_pass" title="Near compare-and-swap pass"/>
  <event mnemonic="imp_op_bru_issue" title="Operation BRU issue"/>
  <event mnemonic="imp_op_dpu_issue" title="Operation DPU issue"/>
  <event mnemonic="imp_op_lsu_issue" title="Operation load-store unit issue"/>
  <event mnemonic="imp_op_std_issue" title="Operation STD issue"/>
  <event mnemonic="imp_op_vpu_issue" title="Operation VPU issue"/>
  <event mnemonic="imp_stall_backend_busy_ls" title="Back-end stall: busy load-store"/>
  <event mnemonic="imp_stall_backend_busy_vpu_arb" title="Back-end stall: busy VPU arbitration"/>
  <event mnemonic="imp_stall_backend_busy_vpu_hazard" title="Back-end stall: busy VPU hazard"/>
  <event mnemonic="imp_stall_backend_cpubound_other" title="Back-end stall: core-bound other"/>
  <event mnemonic="imp_stall_backend_ilock_addr" title="Back-end stall: interlock address"/>
  <event mnemonic="imp_stall_backend_ilock_ls" title="Back-end stall: interlock load-store"/>
  <event mnemonic="imp_stall_backend_ilock_ls_into_agu" title="Back-end stall: interlock load-store into AGU"/>
  <event mnemonic="imp_stall_backend_ilock_vpu" title="Back-end stall: interlock VPU"/>
  <event mnemonic="imp_stall_backend_iq_ls" title="Back-end stall: queue load-store"/>
  <event mnemonic="imp_stall_backend_iq_mx" title="Back-end stall: queue MX"/>
  <event mnemonic="imp_stall_backend_iq_sx" title="Back-end stall: queue SX"/>
  <event mnemonic="imp_stall_backend_iq_vx" title="Back-end stall: queue VX"/>
  <event mnemonic="imp_stall_backend_mcq" title="Back-end stall: MCQ"/>
  <event mnemonic="imp_stall_backend_pcrf" title="Back-end stall: PCRF"/>
  <event mnemonic="imp_stall_backend_rename_frf" title="Back-end stall: rename FRF"/>
  <event mnemonic="imp_stall_backend_rename_grf" title="Back-end stall: rename GRF"/>
  <event mnemonic="imp_stall_backend_rename_pdrf" title="Back-end stall: rename PDRF"/>
  <event mnemonic="imp_stall_backend_rename_vrf" title="Back-end stall: rename VRF"/>
  <event mnemonic="imp_stall_backend_rstack" title="Back-end stall: RSTACK"/>
  <event mnemonic="imp_stall_backend_spec_throt" title="Back-end stall: speculation throttle"/>
  <event mnemonic="imp_stall_frontend_flush_clear" title="Front-end stall: flush clear"/>
  <event mnemonic="imp_stall_frontend_flush_resteer" title="Front-end stall: flush resteer"/>
  <event mnemonic="imp_stall_frontend_spec_throt" title="Front-end stall: speculation throttle"/>
  <event mnemonic="imp_stall_slot_backend_ilock" title="Back-end empty slot: interlock"/>
  <event mnemonic="imp_stall_slot_backend_port_contention" title="Back-end empty slot: port contention"/>
  <event mnemonic="inst_fetch" title="Instruction fetch"/>
  <event mnemonic="inst_fetch_percyc" title="Instruction fetch outstanding in each cycle"/>
  <event mnemonic="inst_fetch_rd" title="Instruction fetch read"/>
  <event mnemonic="inst_issued" title="Instruction issued"/>
  <event mnemonic="inst_spec_ldst_nuke" title="Speculative instruction, load or store nuke"/>
  <event mnemonic="instr_folded" title="Instruction folded"/>
  <event mnemonic="int_spec" title="Integer (speculative)"/>
  <event mnemonic="intgr_clk_enabled_cycles" title="Integer clock enabled cycles"/>
  <event mnemonic="ip" title="IP"/>
  <event mnemonic="ipref_ldi" title="IPREF LDI"/>
  <event mnemonic="irq_masked_cycles" title="IRQ masked cycles"/>
  <event mnemonic="isb" title="ISB"/>
  <event mnemonic="isb_inst" title="ISB instruction"/>
  <event mnemonic="isb_spec" title="ISB (speculative)"/>
  <event mnemonic="isnp_hit_far_rd" title="Instruction snoop hit far read"/>
  <event mnemonic="isnp_hit_near_rd" title="Instruction snoop hit near read"/>
  <event mnemonic="isnp_hit_rd" title="Instruction snoop hit read"/>
  <event mnemonic="issue" title="Issue"/>
  <event mnemonic="issue_csrclk" title="Issue CSRCLK"/>
  <event mnemonic="issue_eclk" title="Issue ECLK"/>
  <event mnemonic="issue_stage_empty" title="Issue stage empty"/>
  <event mnemonic="itb_miss" title="ITB miss"/>
  <event mnemonic="itcm_error" title="ITCM error"/>
  <event mnemonic="itlb_alloc" title="Instruction TLB allocation"/>
  <event mnemonic="itlb_hwupd" title="Instruction TLB hardware update"/>
  <event mnemonic="itlb_miss_dep_stall_cycles" title="Instruction TLB miss dependency stall cycles"/>
  <event mnemonic="itlb_step" title="Instruction TLB step"/>
  <event mnemonic="itlb_walk_block" title="Instruction TLB walk block"/>
  <event mnemonic="itlb_walk_large" title="Instruction TLB walk large"/>
  <event mnemonic="itlb_walk_page" title="Instruction TLB walk page"/>
  <event mnemonic="itlb_walk_percyc" title="Instruction TLB walk outstanding in each cycle"/>
  <event mnemonic="itlb_walk_prfm" title="Instruction TLB walk software prefetch"/>
  <event mnemonic="itlb_walk_rd" title="Instruction TLB walk read"/>
  <event mnemonic="itlb_walk_small" title="Instruction TLB walk small"/>
  <event mnemonic="iuna" title="IUNA"/>
  <event mnemonic="ixa_stall" title="IXA stall"/>
  <event mnemonic="ixb_stall" title="IXB stall"/>
  <event mnemonic="java_hw_bytecode_exec" title="Java hardware bytecode executed"/>
  <event mnemonic="java_sw_bytecode_exec" title="Java software bytecode executed"/>
  <event mnemonic="jazelle_branch_exec" title="Jazelle branch executed"/>
  <event mnemonic="l1_data_coloring" title="L1 data coloring"/>
  <event mnemonic="l1_dtlb_access" title="L1 data TLB access"/>
  <event mnemonic="l1_icache_access" title="L1 instruction cache access"/>
  <event mnemonic="l1_icache_miss" title="L1 instruction cache miss"/>
  <event mnemonic="l1_itlb_access" title="L1 instruction TLB access"/>
  <event mnemonic="l1_neon_access" title="L1 Neon access"/>
  <event mnemonic="l1_neon_hit" title="L1 Neon hit"/>
  <event mnemonic="l1_stage2_tlb_refill" title="L1 stage 2 TLB refill"/>
  <event mnemonic="l1d_cache_hit" title="L1 data cache hit"/>
  <event mnemonic="l1d_cache_hit_rd" title="L1 data cache hit read"/>
  <event mnemonic="l1d_cache_hit_rw" title="L1 data cache hit read or write"/>
  <event mnemonic="l1d_cache_hit_rw_fhwprf" title="L1 data cache hit read or write first use of a hardware prefetch"/>
  <event mnemonic="l1d_cache_hit_wr" title="L1 data cache hit write"/>
  <event mnemonic="l1d_cache_hwprf" title="L1 data cache hardware prefetch"/>
  <event mnemonic="l1d_cache_late_miss" title="L1 data cache late miss"/>
  <event mnemonic="l1d_cache_miss" title="L1 data cache miss"/>
  <event mnemonic="l1d_cache_miss_st" title="L1 data cache miss store"/>
  <event mnemonic="l1d_cache_pref" title="L1 data cache prefetch"/>
  <event mnemonic="l1d_cache_prefetch" title="L1 data cache prefetch"/>
  <event mnemonic="l1d_cache_prf" title="L1 data cache prefetch"/>
  <event mnemonic="l1d_cache_prfm" title="L1 data cache software prefetch"/>
  <event mnemonic="l1d_cache_refill_hwprf" title="L1 data cache refill hardware prefetch"/>
  <event mnemonic="l1d_cache_refill_pref" title="L1 data cache refill prefetch"/>
  <event mnemonic="l1d_cache_refill_prefetch" title="L1 data cache refill prefetch"/>
  <event mnemonic="l1d_cache_refill_prf" title="L1 data cache refill prefetch"/>
  <event mnemonic="l1d_cache_refill_prfm" title="L1 data cache refill software prefetch"/>
  <event mnemonic="l1d_cache_rw" title="L1 data cache read or write"/>
  <event mnemonic="l1d_hash_miss" title="L1 data hash miss"/>
  <event mnemonic="l1d_lfb_hit_rd" title="L1 data line-fill buffer hit read"/>
  <event mnemonic="l1d_lfb_hit_rd_fhwprf" title="L1 data line-fill buffer hit read first use of a hardware prefetch"/>
  <event mnemonic="l1d_lfb_hit_rw" title="L1 data line-fill buffer hit read or write"/>
  <event mnemonic="l1d_lfb_hit_rw_fhwprf" title="L1 data line-fill buffer hit read or write first use of a hardware prefetch"/>
  <event mnemonic="l1d_lfb_hit_wr" title="L1 data line-fill buffer hit write"/>
  <event mnemonic="l1d_lfb_hit_wr_fhwprf" title="L1 data line-fill buffer hit write first use of a hardware prefetch"/>
  <event mnemonic="l1d_pref_line_fill" title="L1 data prefetch line fill"/>
  <event mnemonic="l1d_tlb_hwprf" title="L1 data TLB hardware prefetch"/>
  <event mnemonic="l1d_tlb_prfm" title="L1 data TLB software prefetch"/>
  <event mnemonic="l1d_tlb_rd" title="L1 data TLB read"/>
  <event mnemonic="l1d_tlb_refill_ets" title="L1 data TLB refill ETS"/>
  <event mnemonic="l1d_tlb_refill_rd" title="L1 data TLB refill read"/>
  <event mnemonic="l1d_tlb_refill_wr" title="L1 data TLB refill write"/>
  <event mnemonic="l1d_tlb_rw" title="L1 data TLB read or write"/>
  <event mnemonic="l1d_tlb_wr" title="L1 data TLB write"/>
  <event mnemonic="l1d_ws_mode" title="L1 data write-streaming mode"/>
  <event mnemonic="l1d_ws_mode_enter" title="L1 data write-streaming mode enter"/>
  <event mnemonic="l1d_ws_mode_entry" title="L1 data write-streaming mode entry"/>
  <event mnemonic="l1i_cache_hit" title="L1 instruction cache hit"/>
  <event mnemonic="l1i_cache_hit_prfm" title="L1 instruction cache hit software prefetch"/>
  <event mnemonic="l1i_cache_hit_rd" title="L1 instruction cache hit read"/>
  <event mnemonic="l1i_cache_hit_rd_fhwprf" title="L1 instruction cache hit read first use of a hardware prefetch"/>
  <event mnemonic="l1i_cache_hit_rd_fprfm" title="L1 instruction cache hit read first use of a software prefetch"/>
  <event mnemonic="l1i_cache_hwprf" title="L1 instruction cache hardware prefetch"/>
  <event mnemonic="l1i_cache_pref" title="L1 instruction cache prefetch"/>
  <event mnemonic="l1i_cache_prfm" title="L1 instruction cache software prefetch"/>
  <event mnemonic="l1i_cache_rd" title="L1 instruction cache read"/>
  <event mnemonic="l1i_cache_refill_pref" title="L1 instruction cache refill prefetch"/>
  <event mnemonic="l1i_cache_refill_prfm" title="L1 instruction cache refill software prefetch"/>
  <event mnemonic="l1i_hash_miss" title="L1 instruction hash miss"/>
  <event mnemonic="l1i_lfb_hit_rd" title="L1 instruction line-fill buffer hit read"/>
  <event mnemonic="l1i_lfb_hit_rd_fhwprf" title="L1 instruction line-fill buffer hit read first use of a hardware prefetch"/>
  <event mnemonic="l1i_lfb_hit_rd_fprfm" title="L1 instruction line-fill buffer hit read first use of a software prefetch"/>
  <event mnemonic="l1i_tlb_prfm" title="L1 instruction TLB software prefetch"/>
  <event mnemonic="l1i_tlb_rd" title="L1 instruction TLB read"/>
  <event mnemonic="l1pld_tlb" title="L1PLD TLB"/>
  <event mnemonic="l1pld_tlb_refill" title="L1PLD TLB refill"/>
  <event mnemonic="l2_l1d_cache_wb_unatt" title="L2 L1 data cache write-back unattributable"/>
  <event mnemonic="l2_l2d_cache_rd_unatt" title="L2 L2 cache read unattributable"/>
  <event mnemonic="l2_l2d_cache_unatt" title="L2 L2 cache unattributable"/>
  <event mnemonic="l2_l3d_cache_alloc_unatt" title="L2 L3 cache allocation unattributable"/>
  <event mnemonic="l2_l3d_cache_rd_unatt" title="L2 L3 cache read unattributable"/>
  <event mnemonic="l2_l3d_cache_refill_unatt" title="L2 L3 cache refill unattributable"/>
  <event mnemonic="l2_l3d_cache_unatt" title="L2 L3 cache unattributable"/>
  <event mnemonic="l2_neon" title="L2 Neon"/>
  <event mnemonic="l2_neon_hit" title="L2 Neon hit"/>
  <event mnemonic="l2_store_buff" title="L2 store buff"/>
  <event mnemonic="l2_store_merged" title="L2 store merged"/>
  <event mnemonic="l2d_cache_hit" title="L2 cache hit"/>
  <event mnemonic="l2d_cache_hit_prfm" title="L2 cache hit software prefetch"/>
  <event mnemonic="l2d_cache_hit_rd" title="L2 cache hit read"/>
  <event mnemonic="l2d_cache_hit_rd_fhwprf" title="L2 cache hit read first use of a hardware prefetch"/>
  <event mnemonic="l2d_cache_hit_rw" title="L2 cache hit read or write"/>
  <event mnemonic="l2d_cache_hit_rw_fhwprf" title="L2 cache hit read or write first use of a hardware prefetch"/>
  <event mnemonic="l2d_cache_hit_wr" title="L2 cache hit write"/>
  <event mnemonic="l2d_cache_hit_wr_fhwprf" title="L2 cache hit write first use of a hardware prefetch"/>
  <event mnemonic="l2d_cache_hwprf" title="L2 cache hardware prefetch"/>
  <event mnemonic="l2d_cache_miss" title="L2 cache miss"/>
  <event mnemonic="l2d_cache_prefetch" title="L2 cache prefetch"/>
  <event mnemonic="l2d_cache_prf" title="L2 cache prefetch"/>
  <event mnemonic="l2d_cache_prfm" title="L2 cache software prefetch"/>
  <event mnemonic="l2d_cache_refill_hwprf" title="L2 cache refill hardware prefetch"/>
  <event mnemonic="l2d_cache_refill_hwprf_offset" title="L2 cache refill hardware prefetch offset"/>
  <event mnemonic="l2d_cache_refill_hwprf_pattern" title="L2 cache refill hardware prefetch pattern"/>
  <event mnemonic="l2d_cache_refill_hwprf_spatial" title="L2 cache refill hardware prefetch spatial"/>
  <event mnemonic="l2d_cache_refill_hwprf_tlbd" title="L2 cache refill hardware prefetch TLBD"/>
  <event mnemonic="l2d_cache_refill_prefetch" title="L2 cache refill prefetch"/>
  <event mnemonic="l2d_cache_refill_prf" title="L2 cache refill prefetch"/>
  <event mnemonic="l2d_cache_refill_prfm" title="L2 cache refill software prefetch"/>
  <event mnemonic="l2d_cache_rw" title="L2 cache read or write"/>
  <event mnemonic="l2d_cache_stash_dropped" title="L2 cache stash dropped"/>
  <event mnemonic="l2d_l2walk_tlb" title="L2 level 2 walk TLB"/>
  <event mnemonic="l2d_l2walk_tlb_refill" title="L2 level 2 walk TLB refill"/>
  <event mnemonic="l2d_lfb_hit_rd" title="L2 line-fill buffer hit read"/>
  <event mnemonic="l2d_lfb_hit_rd_fhwprf" title="L2 line-fill buffer hit read first use of a hardware prefetch"/>
  <event mnemonic="l2d_lfb_hit_rw" title="L2 line-fill buffer hit read or write"/>
  <event mnemonic="l2d_lfb_hit_rw_fhwprf" title="L2 line-fill buffer hit read or write first use of a hardware prefetch"/>
  <event mnemonic="l2d_lfb_hit_wr" title="L2 line-fill buffer hit write"/>
  <event mnemonic="l2d_lfb_hit_wr_fhwprf" title="L2 line-fill buffer hit write first use of a hardware prefetch"/>
  <event mnemonic="l2d_llwalk_tlb" title="L2 last-level walk TLB"/>
  <event mnemonic="l2d_llwalk_tlb_refill" title="L2 last-level walk TLB refill"/>
  <event mnemonic="l2d_pref_line_fill" title="L2 prefetch line fill"/>
  <event mnemonic="l2d_s2_tlb" title="L2 stage 2 TLB"/>
  <event mnemonic="l2d_s2_tlb_refill" title="L2 stage 2 TLB refill"/>
  <event mnemonic="l2d_tlb_rd" title="L2 TLB read"/>
  <event mnemonic="l2d_tlb_refill_rd" title="L2 TLB refill read"/>
  <event mnemonic="l2d_tlb_refill_wr" title="L2 TLB refill write"/>
  <event mnemonic="l2d_tlb_wr" title="L2 TLB write"/>
  <event mnemonic="l2d_walk_tlb" title="L2 walk TLB"/>
  <event mnemonic="l2d_walk_tlb_refill" title="L2 walk TLB refill"/>
  <event mnemonic="l2d_ws_mode" title="L2 write-streaming mode"/>
  <event mnemonic="l2i_cache" title="L2 instruction cache"/>
  <event mnemonic="l2i_cache_hit" title="L2 instruction cache hit"/>
  <event mnemonic="l2i_cache_hit_prfm" title="L2 instruction cache hit software prefetch"/>
  <event mnemonic="l2i_cache_hit_rd" title="L2 instruction cache hit read"/>
  <event mnemonic="l2i_cache_lmiss" title="L2 instruction cache slow miss"/>
  <event mnemonic="l2i_cache_prfm" title="L2 instruction cache software prefetch"/>
  <event mnemonic="l2i_cache_rd" title="L2 instruction cache read"/>
  <event mnemonic="l2i_cache_refill" title="L2 instruction cache refill"/>
  <event mnemonic="l2i_cache_refill_prfm" title="L2 instruction cache refill software prefetch"/>
  <event mnemonic="l2i_tlb" title="L2 instruction TLB"/>
  <event mnemonic="l2i_tlb_refill" title="L2 instruction TLB refill"/>
  <event mnemonic="l2pld_tlb" title="L2PLD TLB"/>
  <event mnemonic="l3_pref_line_fill" title="L3 prefetch line fill"/>
  <event mnemonic="l3d_cache_hit" title="L3 cache hit"/>
  <event mnemonic="l3d_cache_hit_rd" title="L3 cache hit read"/>
  <event mnemonic="l3d_cache_hit_rd_fhwprf" title="L3 cache hit read first use of a hardware prefetch"/>
  <event mnemonic="l3d_cache_hwprf" title="L3 cache hardware prefetch"/>
  <event mnemonic="l3d_cache_hwprf_offset" title="L3 cache hardware prefetch offset"/>
  <event mnemonic="l3d_cache_hwprf_stride" title="L3 cache hardware prefetch stride"/>
  <event mnemonic="l3d_cache_lmiss_rd" title="L3 cache slow miss read"/>
  <event mnemonic="l3d_cache_miss" title="L3 cache miss"/>
  <event mnemonic="l3d_cache_prf" title="L3 cache prefetch"/>
  <event mnemonic="l3d_cache_prfm" title="L3 cache software prefetch"/>
  <event mnemonic="l3d_cache_refill_prefetch" title="L3 cache refill prefetch"/>
  <event mnemonic="l3d_cache_refill_prfm" title="L3 cache refill software prefetch"/>
  <event mnemonic="l3d_cache_refill_rd" title="L3 cache refill read"/>
  <event mnemonic="l3d_cache_rw" title="L3 cache read or write"/>
  <event mnemonic="l3d_cache_wb" title="L3 cache write-back"/>
  <event mnemonic="l3d_cache_wr" title="L3 cache write"/>
  <event mnemonic="l3d_ws_mode" title="L3 write-streaming mode"/>
  <event mnemonic="ld_align_lat" title="Load delayed by alignment"/>
  <event mnemonic="ld_dev_io" title="Load device IO"/>
  <event mnemonic="ld_dev_mem" title="Load device memory"/>
  <event mnemonic="ld_norm_io" title="Load normal IO"/>
  <event mnemonic="ld_norm_mem" title="Load normal memory"/>
  <event mnemonic="ld_st_unit_executed_inst" title="Load-store unit executed instruction"/>
  <event mnemonic="ldrex_spec" title="LDREX (speculative)"/>
  <event mnemonic="ldst_align_lat" title="Load or store delayed by alignment"/>
  <event mnemonic="ldst_spec" title="Load or store (speculative)"/>
  <event mnemonic="ldx" title="LDX"/>
  <event mnemonic="lf_stall" title="LF stall"/>
  <event mnemonic="ll_cache" title="Last-level cache"/>
  <event mnemonic="ll_cache_hit" title="Last-level cache hit"/>
  <event mnemonic="ll_cache_hwprf" title="Last-level cache hardware prefetch"/>
  <event mnemonic="ll_cache_miss" title="Last-level cache miss"/>
  <event mnemonic="ll_cache_prf" title="Last-level cache prefetch"/>
  <event mnemonic="ll_cache_prfm" title="Last-level cache software prefetch"/>
  <event mnemonic="ll_cache_refill" title="Last-level cache refill"/>
  <event mnemonic="ll_cache_rw" title="Last-level cache read or write"/>
  <event mnemonic="ll_ws_mode" title="Last-level write-streaming mode"/>
  <event mnemonic="ls_iq_full" title="Load-store queue full"/>
  <event mnemonic="lse_ld_spec" title="Atomic load (speculative)"/>
  <event mnemonic="lse_ldst_spec" title="Atomic load or store (speculative)"/>
  <event mnemonic="lse_st_spec" title="Atomic store (speculative)"/>
  <event mnemonic="lx_stall" title="LX stall"/>
  <event mnemonic="main_unit_executed_inst" title="Main unit executed instruction"/>
  <event mnemonic="max_power_throttle_active" title="Max power throttle active"/>
  <event mnemonic="mem_access_checked" title="Tag-checked memory access"/>
  <event mnemonic="mem_access_checked_rd" title="Tag-checked memory access read"/>
  <event mnemonic="mem_access_checked_wr" title="Tag-checked memory access write"/>
  <event mnemonic="mem_access_rd_percyc" title="Memory access read outstanding in each cycle"/>
  <event mnemonic="mem_access_rw" title="Memory access read or write"/>
  <event mnemonic="memory_replay" title="MEMORY replay"/>
  <event mnemonic="memsys_load_arb" title="Memory system load arbitration"/>
  <event mnemonic="memsys_pf_no_arb" title="Memory system prefetch no arbitration"/>
  <event mnemonic="micro_dtlb_miss_dep_stall_cycles" title="Micro data TLB miss dependency stall cycles"/>
  <event mnemonic="micro_itlb_miss_dep_stall_cycles" title="Micro instruction TLB miss dependency stall cycles"/>
  <event mnemonic="mmu_ptw" title="MMU page table walk"/>
  <event mnemonic="mmu_ptw_cp15" title="MMU page table walk CP15"/>
  <event mnemonic="mmu_ptw_iside" title="MMU page table walk instruction side"/>
  <event mnemonic="mmu_ptw_lsu" title="MMU page table walk load-store unit"/>
  <event mnemonic="mmu_ptw_pld" title="MMU page table walk PLD"/>
  <event mnemonic="mmu_ptw_st1" title="MMU page table walk stage 1"/>
  <event mnemonic="mmu_ptw_st2" title="MMU page table walk stage 2"/>
  <event mnemonic="msr_haztr" title="MSR HAZTR"/>
  <event mnemonic="neon_clk_enabled_cycles" title="Neon clock enabled cycles"/>
  <event mnemonic="neon_cond_fail_flush" title="Neon conditional fail flush"/>
  <event mnemonic="neon_cycles" title="Neon cycles"/>
  <event mnemonic="neon_executed_inst" title="Neon executed instruction"/>
  <event mnemonic="nissue" title="NISSUE"/>
  <event mnemonic="nop_spec" title="NOP (speculative)"/>
  <event mnemonic="op_cme_issue" title="Operation CME issue"/>
  <event mnemonic="op_executed" title="Operation executed"/>
  <event mnemonic="page_walk_l0_stage1_hit" title="Page walk L0 stage 1 hit"/>
  <event mnemonic="page_walk_l1_stage1_hit" title="Page walk L1 stage 1 hit"/>
  <event mnemonic="page_walk_l1_stage2_hit" title="Page walk L1 stage 2 hit"/>
  <event mnemonic="page_walk_l2_stage1_hit" title="Page walk L2 stage 1 hit"/>
  <event mnemonic="page_walk_l2_stage2_hit" title="Page walk L2 stage 2 hit"/>
  <event mnemonic="pc_branch_executed" title="PC branch executed"/>
  <event mnemonic="pc_branch_failed" title="PC branch failed"/>
  <event mnemonic="pc_branch_taken" title="PC branch taken"/>
  <event mnemonic="pc_return_mis_pred" title="PC return mispredicted"/>
  <event mnemonic="pld_full_dep_stall_cycles" title="PLD full dependency stall cycles"/>
  <event mnemonic="pld_utlb_refill" title="PLD micro-TLB refill"/>
  <event mnemonic="pldtlb_walk" title="PLDTLB walk"/>
  <event mnemonic="ple_cache_line_rqst_completed" title="Preload engine cache line request completed"/>
  <event mnemonic="ple_cache_line_rqst_skipped" title="Preload engine cache line request skipped"/>
  <event mnemonic="ple_fifo_flush" title="Preload engine FIFO flush"/>
  <event mnemonic="ple_fifo_overflow" title="Preload engine FIFO overflow"/>
  <event mnemonic="ple_rqst_completed" title="Preload engine request completed"/>
  <event mnemonic="ple_rqst_prog" title="Preload engine request programmed"/>
  <event mnemonic="pmu_hovfs" title="PMU hypervisor overflow"/>
  <event mnemonic="pmu_ovfs" title="PMU overflow"/>
  <event mnemonic="pmuextin0" title="PMUEXTIN0"/>
  <event mnemonic="pmuextin1" title="PMUEXTIN1"/>
  <event mnemonic="pmuextin_both" title="PMUEXTIN both"/>
  <event mnemonic="predecode_error" title="Predecode error"/>
  <event mnemonic="prefetch_hit" title="Prefetch hit"/>
  <event mnemonic="prf_spec" title="Prefetch (speculative)"/>
  <event mnemonic="proc_call_exec" title="Procedure call executed"/>
  <event mnemonic="proc_ret_exec" title="Procedure return executed"/>
  <event mnemonic="proc_ret_exec_pred" title="Procedure return executed predicted"/>
  <event mnemonic="proc_ret_exec_pred_incorrect" title="Procedure return executed predicted incorrect"/>
  <event mnemonic="ptw_cycles" title="Page table walk cycles"/>
  <event mnemonic="ptw_stall" title="Page table walk stall"/>
  <event mnemonic="pwr_matmul_2vec_rd" title="Power matrix multiply 2VEC read"/>
  <event mnemonic="pwr_matmul_2vec_wr" title="Power matrix multiply 2VEC write"/>
  <event mnemonic="pwr_matmul_dp_2vec_fp32" title="Power matrix multiply DP 2VEC FP32"/>
  <event mnemonic="pwr_matmul_dp_2vec_hpdot" title="Power matrix multiply DP 2VEC HPDOT"/>
  <event mnemonic="pwr_matmul_dp_2vec_int" title="Power matrix multiply DP 2VEC integer"/>
  <event mnemonic="pwr_matmul_dp_4vec_fp32" title="Power matrix multiply DP 4VEC FP32"/>
  <event mnemonic="pwr_matmul_dp_4vec_int" title="Power matrix multiply DP 4VEC integer"/>
  <event mnemonic="pwr_matmul_dp_8vec_int" title="Power matrix multiply DP 8VEC integer"/>
  <event mnemonic="pwr_matmul_dp_tile_bfdot" title="Power matrix multiply DP tile BFDOT"/>
  <event mnemonic="pwr_matmul_dp_tile_fp32" title="Power matrix multiply DP tile FP32"/>
  <event mnemonic="pwr_matmul_dp_tile_hpdot" title="Power matrix multiply DP tile HPDOT"/>
  <event mnemonic="pwr_matmul_dp_tile_int" title="Power matrix multiply DP tile integer"/>
  <event mnemonic="pwr_vpu_vx0_alu_fp16" title="Power VPU VX0 ALU FP16"/>
  <event mnemonic="pwr_vpu_vx0_alu_fp32" title="Power VPU VX0 ALU FP32"/>
  <event mnemonic="pwr_vpu_vx0_alu_fp64" title="Power VPU VX0 ALU FP64"/>
  <event mnemonic="pwr_vpu_vx0_alu_i08" title="Power VPU VX0 ALU I08"/>
  <event mnemonic="pwr_vpu_vx0_alu_i16" title="Power VPU VX0 ALU I16"/>
  <event mnemonic="pwr_vpu_vx0_alu_i32" title="Power VPU VX0 ALU I32"/>
  <event mnemonic="pwr_vpu_vx0_alu_i64" title="Power VPU VX0 ALU I64"/>
  <event mnemonic="pwr_vpu_vx0_mul_fp16" title="Power VPU VX0 multiply FP16"/>
  <event mnemonic="pwr_vpu_vx0_mul_fp32" title="Power VPU VX0 multiply FP32"/>
  <event mnemonic="pwr_vpu_vx0_mul_fp64" title="Power VPU VX0 multiply FP64"/>
  <event mnemonic="pwr_vpu_vx0_mul_ms08" title="Power VPU VX0 multiply MS08"/>
  <event mnemonic="pwr_vpu_vx0_mul_ms16" title="Power VPU VX0 multiply MS16"/>
  <event mnemonic="pwr_vpu_vx0_mul_ms32" title="Power VPU VX0 multiply MS32"/>
  <event mnemonic="pwr_vpu_vx0_mul_ms64" title="Power VPU VX0 multiply MS64"/>
  <event mnemonic="pwr_vpu_vx1_alu_fp16" title="Power VPU VX1 ALU FP16"/>
  <event mnemonic="pwr_vpu_vx1_alu_fp32" title="Power VPU VX1 ALU FP32"/>
  <event mnemonic="pwr_vpu_vx1_alu_fp64" title="Power VPU VX1 ALU FP64"/>
  <event mnemonic="pwr_vpu_vx1_alu_i08" title="Power VPU VX1 ALU I08"/>
  <event mnemonic="pwr_vpu_vx1_alu_i16" title="Power VPU VX1 ALU I16"/>
  <event mnemonic="pwr_vpu_vx1_alu_i32" title="Power VPU VX1 ALU I32"/>
  <event mnemonic="pwr_vpu_vx1_alu_i64" title="Power VPU VX1 ALU I64"/>
  <event mnemonic="pwr_vpu_vx1_mul_fp16" title="Power VPU VX1 multiply FP16"/>
  <event mnemonic="pwr_vpu_vx1_mul_fp32" title="Power VPU VX1 multiply FP32"/>
  <event mnemonic="pwr_vpu_vx1_mul_fp64" title="Power VPU VX1 multiply FP64"/>
  <event mnemonic="pwr_vpu_vx1_mul_ms08" title="Power VPU VX1 multiply MS08"/>
  <event mnemonic="pwr_vpu_vx1_mul_ms16" title="Power VPU VX1 multiply MS16"/>
  <event mnemonic="pwr_vpu_vx1_mul_ms32" title="Power VPU VX1 multiply MS32"/>
  <event mnemonic="pwr_vpu_vx1_mul_ms64" title="Power VPU VX1 multiply MS64"/>
  <event mnemonic="rc_ld_spec" title="Release-consistency load (speculative)"/>
  <event mnemonic="rc_st_spec" title="Release-consistency store (speculative)"/>
  <event mnemonic="reconnect_cme_count" title="Reconnect CME count"/>
  <event mnemonic="remote_access_rd" title="Remote access read"/>
  <event mnemonic="replay" title="Replay"/>
  <event mnemonic="ret_stack_mispred" title="Return stack mispredicted"/>
  <event mnemonic="ret_stack_pop" title="Return stack pop"/>
  <event mnemonic="sample_collision" title="Profiling sample collision"/>
  <event mnemonic="sample_feed" title="Profiling sample feed"/>
  <event mnemonic="sample_feed_br" title="Profiling sample feed branch"/>
  <event mnemonic="sample_feed_event" title="Profiling sample feed event"/>
  <event mnemonic="sample_feed_lat" title="Profiling sample feed latency"/>
  <event mnemonic="sample_feed_ld" title="Profiling sample feed load"/>
  <event mnemonic="sample_feed_op" title="Profiling sample feed operation"/>
  <event mnemonic="sample_feed_st" title="Profiling sample feed store"/>
  <event mnemonic="sample_filtrate" title="Profiling sample filtrate"/>
  <event mnemonic="sample_pop" title="Profiling sample population"/>
  <event mnemonic="se_inst_spec" title="SE instruction (speculative)"/>
  <event mnemonic="se_spec" title="SE (speculative)"/>
  <event mnemonic="second_unit_executed_inst" title="Second unit executed instruction"/>
  <event mnemonic="sev" title="SEV"/>
  <event mnemonic="simd_inst_retired" title="SIMD instruction (completed)"/>
  <event mnemonic="simd_inst_spec" title="SIMD instruction (speculative)"/>
  <event mnemonic="sissue" title="SISSUE"/>
  <event mnemonic="sm_active_cycles" title="SM active cycles"/>
  <event mnemonic="sme_fp_addsub_spec" title="SME floating-point add or subtract (speculative)"/>
  <event mnemonic="sme_fp_bf16_spec" title="SME floating-point BF16 (speculative)"/>
  <event mnemonic="sme_fp_dot_spec" title="SME floating-point dot product (speculative)"/>
  <event mnemonic="sme_fp_fma_spec" title="SME floating-point FMA (speculative)"/>
  <event mnemonic="sme_fp_hp_spec" title="SME floating-point half-precision (speculative)"/>
  <event mnemonic="sme_fp_mopa_spec" title="SME floating-point MOPA (speculative)"/>
  <event mnemonic="sme_fp_other_spec" title="SME floating-point other (speculative)"/>
  <event mnemonic="sme_fp_sp_spec" title="SME floating-point single-precision (speculative)"/>
  <event mnemonic="sme_fp_spec" title="SME floating-point (speculative)"/>
  <event mnemonic="sme_inst_spec" title="SME instruction (speculative)"/>
  <event mnemonic="sme_int16_spec" title="SME 16-bit integer (speculative)"/>
  <event mnemonic="sme_int8_spec" title="SME 8-bit integer (speculative)"/>
  <event mnemonic="sme_int_dot_spec" title="SME integer dot product (speculative)"/>
  <event mnemonic="sme_int_mopa_spec" title="SME integer MOPA (speculative)"/>
  <event mnemonic="sme_int_mul_spec" title="SME integer multiply (speculative)"/>
  <event mnemonic="sme_int_other_spec" title="SME integer other (speculative)"/>
  <event mnemonic="sme_int_spec" title="SME integer (speculative)"/>
  <event mnemonic="sme_ld_reg_spec" title="SME load register (speculative)"/>
  <event mnemonic="sme_ld_tile_spec" title="SME load tile (speculative)"/>
  <event mnemonic="sme_ld_zareg_spec" title="SME load ZAREG (speculative)"/>
  <event mnemonic="sme_ld_ztreg_spec" title="SME load ZTREG (speculative)"/>
  <event mnemonic="sme_ldst_reg_spec" title="SME load or store register (speculative)"/>
  <event mnemonic="sme_ldst_tile_spec" title="SME load or store tile (speculative)"/>
  <event mnemonic="sme_ldst_zareg_spec" title="SME load or store ZAREG (speculative)"/>
  <event mnemonic="sme_ldst_ztreg_spec" title="SME load or store ZTREG (speculative)"/>
  <event mnemonic="sme_lut_spec" title="SME LUT (speculative)"/>
  <event mnemonic="sme_pred2_empty_spec" title="SME 2D-predicated empty (speculative)"/>
  <event mnemonic="sme_pred2_full_spec" title="SME 2D-predicated full (speculative)"/>
  <event mnemonic="sme_pred2_not_full_spec" title="SME 2D-predicated not full (speculative)"/>
  <event mnemonic="sme_pred2_partial_spec" title="SME 2D-predicated partial (speculative)"/>
  <event mnemonic="sme_pred2_spec" title="SME 2D-predicated (speculative)"/>
  <event mnemonic="sme_spec" title="SME (speculative)"/>
  <event mnemonic="sme_st_reg_spec" title="SME store register (speculative)"/>
  <event mnemonic="sme_st_tile_spec" title="SME store tile (speculative)"/>
  <event mnemonic="sme_st_zareg_spec" title="SME store ZAREG (speculative)"/>
  <event mnemonic="sme_st_ztreg_spec" title="SME store ZTREG (speculative)"/>
  <event mnemonic="ssve_context_switch" title="Streaming SVE context switch"/>
  <event mnemonic="ssve_fast_context_switch" title="Streaming SVE fast context switch"/>
  <event mnemonic="ssve_flag_update" title="Streaming SVE flag update"/>
  <event mnemonic="ssve_fp_addsub_spec" title="Streaming SVE floating-point add or subtract (speculative)"/>
  <event mnemonic="ssve_fp_bf16_scale_ops_spec" title="Streaming SVE floating-point BF16 scalable operations (speculative)"/>
  <event mnemonic="ssve_fp_bf16_spec" title="Streaming SVE floating-point BF16 (speculative)"/>
  <event mnemonic="ssve_fp_cvt_spec" title="Streaming SVE floating-point convert (speculative)"/>
  <event mnemonic="ssve_fp_div_spec" title="Streaming SVE floating-point divide (speculative)"/>
  <event mnemonic="ssve_fp_dot_spec" title="Streaming SVE floating-point dot product (speculative)"/>
  <event mnemonic="ssve_fp_dp_scale_ops_spec" title="Streaming SVE floating-point double-precision scalable operations (speculative)"/>
  <event mnemonic="ssve_fp_dp_spec" title="Streaming SVE floating-point double-precision (speculative)"/>
  <event mnemonic="ssve_fp_fma_spec" title="Streaming SVE floating-point FMA (speculative)"/>
  <event mnemonic="ssve_fp_hp_scale_ops_spec" title="Streaming SVE floating-point half-precision scalable operations (speculative)"/>
  <event mnemonic="ssve_fp_hp_spec" title="Streaming SVE floating-point half-precision (speculative)"/>
  <event mnemonic="ssve_fp_mul_spec" title="Streaming SVE floating-point multiply (speculative)"/>
  <event mnemonic="ssve_fp_recpe_spec" title="Streaming SVE floating-point reciprocal estimate (speculative)"/>
  <event mnemonic="ssve_fp_scale_ops_spec" title="Streaming SVE floating-point scalable operations (speculative)"/>
  <event mnemonic="ssve_fp_sp_scale_ops_spec" title="Streaming SVE floating-point single-precision scalable operations (speculative)"/>
  <event mnemonic="ssve_fp_sp_spec" title="Streaming SVE floating-point single-precision (speculative)"/>
  <event mnemonic="ssve_fp_spec" title="Streaming SVE floating-point (speculative)"/>
  <event mnemonic="ssve_fp_sqrt_spec" title="Streaming SVE floating-point square root (speculative)"/>
  <event mnemonic="ssve_fp_vreduce_spec" title="Streaming SVE floating-point vector reduction (speculative)"/>
  <event mnemonic="ssve_gpr_update" title="Streaming SVE GPR update"/>
  <event mnemonic="ssve_inst_spec" title="Streaming SVE instruction (speculative)"/>
  <event mnemonic="ssve_int16_spec" title="Streaming SVE 16-bit integer (speculative)"/>
  <event mnemonic="ssve_int32_spec" title="Streaming SVE 32-bit integer (speculative)"/>
  <event mnemonic="ssve_int64_spec" title="Streaming SVE 64-bit integer (speculative)"/>
  <event mnemonic="ssve_int8_spec" title="Streaming SVE 8-bit integer (speculative)"/>
  <event mnemonic="ssve_int_dot_spec" title="Streaming SVE integer dot product (speculative)"/>
  <event mnemonic="ssve_int_mul_spec" title="Streaming SVE integer multiply (speculative)"/>
  <event mnemonic="ssve_int_scale_ops_spec" title="Streaming SVE integer scalable operations (speculative)"/>
  <event mnemonic="ssve_int_spec" title="Streaming SVE integer (speculative)"/>
  <event mnemonic="ssve_ld_scale_bytes_spec" title="Streaming SVE load scalable bytes (speculative)"/>
  <event mnemonic="ssve_ld_scale_ops_spec" title="Streaming SVE load scalable operations (speculative)"/>
  <event mnemonic="ssve_ld_spec" title="Streaming SVE load (speculative)"/>
  <event mnemonic="ssve_ldst_fixed_bytes_spec" title="Streaming SVE load or store fixed bytes (speculative)"/>
  <event mnemonic="ssve_ldst_scale_bytes_spec" title="Streaming SVE load or store scalable bytes (speculative)"/>
  <event mnemonic="ssve_ldst_scale_ops_spec" title="Streaming SVE load or store scalable operations (speculative)"/>
  <event mnemonic="ssve_ldst_spec" title="Streaming SVE load or store (speculative)"/>
  <event mnemonic="ssve_pred_empty_spec" title="Streaming SVE predicated empty (speculative)"/>
  <event mnemonic="ssve_pred_full_spec" title="Streaming SVE predicated full (speculative)"/>
  <event mnemonic="ssve_pred_not_full_spec" title="Streaming SVE predicated not full (speculative)"/>
  <event mnemonic="ssve_pred_partial_spec" title="Streaming SVE predicated partial (speculative)"/>
  <event mnemonic="ssve_pred_spec" title="Streaming SVE predicated (speculative)"/>
  <event mnemonic="ssve_pred_update" title="Streaming SVE predicate update"/>
  <event mnemonic="ssve_prf_spec" title="Streaming SVE prefetch (speculative)"/>
  <event mnemonic="ssve_slow_instr" title="Streaming SVE slow instruction"/>
  <event mnemonic="ssve_spec" title="Streaming SVE (speculative)"/>
  <event mnemonic="ssve_st_scale_bytes_spec" title="Streaming SVE store scalable bytes (speculative)"/>
  <event mnemonic="ssve_st_scale_ops_spec" title="Streaming SVE store scalable operations (speculative)"/>
  <event mnemonic="ssve_st_spec" title="Streaming SVE store (speculative)"/>
  <event mnemonic="ssve_unpred_spec" title="Streaming SVE unpredicated (speculative)"/>
  <event mnemonic="st_align_lat" title="Store delayed by alignment"/>
  <event mnemonic="st_dev_io" title="Store device IO"/>
  <event mnemonic="st_dev_mem" title="Store device memory"/>
  <event mnemonic="st_norm_io" title="Store normal IO"/>
  <event mnemonic="st_norm_mem" title="Store normal memory"/>
  <event mnemonic="stall_backend_atomic" title="Back-end stall: atomic"/>
  <event mnemonic="stall_backend_busy" title="Back-end stall: busy"/>
  <event mnemonic="stall_backend_busy_cme" title="Back-end stall: busy CME"/>
  <event mnemonic="stall_backend_busy_cme_arb" title="Back-end stall: busy CME arbitration"/>
  <event mnemonic="stall_backend_busy_cme_cpubound" title="Back-end stall: busy CME core-bound"/>
  <event mnemonic="stall_backend_busy_cme_gpr" title="Back-end stall: busy CME GPR"/>
  <event mnemonic="stall_backend_busy_cmebound" title="Back-end stall: busy CME-bound"/>
  <event mnemonic="stall_backend_busy_vpu_hazard" title="Back-end stall: busy VPU hazard"/>
  <event mnemonic="stall_backend_cpubound" title="Back-end stall: core-bound"/>
  <event mnemonic="stall_backend_ilock" title="Back-end stall: interlock"/>
  <event mnemonic="stall_backend_ilock_addr" title="Back-end stall: interlock address"/>
  <event mnemonic="stall_backend_ilock_agu" title="Back-end stall: interlock AGU"/>
  <event mnemonic="stall_backend_ilock_fpu" title="Back-end stall: interlock FPU"/>
  <event mnemonic="stall_backend_ilock_from_cme" title="Back-end stall: interlock from CME"/>
  <event mnemonic="stall_backend_ilock_from_cme_flags" title="Back-end stall: interlock from CME flags"/>
  <event mnemonic="stall_backend_ilock_from_cme_gpr" title="Back-end stall: interlock from CME GPR"/>
  <event mnemonic="stall_backend_ilock_from_cme_pred" title="Back-end stall: interlock from CME predicted"/>
  <event mnemonic="stall_backend_ilock_to_cme" title="Back-end stall: interlock to CME"/>
  <event mnemonic="stall_backend_ilock_to_cme_flags" title="Back-end stall: interlock to CME flags"/>
  <event mnemonic="stall_backend_ilock_to_cme_gpr" title="Back-end stall: interlock to CME GPR"/>
  <event mnemonic="stall_backend_ilock_to_cme_pred" title="Back-end stall: interlock to CME predicted"/>
  <event mnemonic="stall_backend_ilock_vpu" title="Back-end stall: interlock VPU"/>
  <event mnemonic="stall_backend_l1d" title="Back-end stall: L1 data"/>
  <event mnemonic="stall_backend_l2d" title="Back-end stall: L2"/>
  <event mnemonic="stall_backend_ld" title="Back-end stall: load"/>
  <event mnemonic="stall_backend_ld_cache" title="Back-end stall: load cache"/>
  <event mnemonic="stall_backend_ld_tlb" title="Back-end stall: load TLB"/>
  <event mnemonic="stall_backend_mem_cme" title="Back-end stall: memory CME"/>
  <event mnemonic="stall_backend_mem_cme_barrier" title="Back-end stall: memory CME barrier"/>
  <event mnemonic="stall_backend_mem_cme_hz_on_cpu" title="Back-end stall: memory CME hazard on CPU"/>
  <event mnemonic="stall_backend_mem_cme_lsrt_full" title="Back-end stall: memory CME LSRT full"/>
  <event mnemonic="stall_backend_mem_cpu_hz_on_cme" title="Back-end stall: memory CPU hazard on CME"/>
  <event mnemonic="stall_backend_membound" title="Back-end stall: memory-bound"/>
  <event mnemonic="stall_backend_memcpyset" title="Back-end stall: memory copy or set"/>
  <event mnemonic="stall_backend_rename" title="Back-end stall: rename"/>
  <event mnemonic="stall_backend_st" title="Back-end stall: store"/>
  <event mnemonic="stall_backend_st_stb" title="Back-end stall: store store buffer"/>
  <event mnemonic="stall_backend_st_tlb" title="Back-end stall: store TLB"/>
  <event mnemonic="stall_backend_tlb" title="Back-end stall: TLB"/>
  <event mnemonic="stall_backend_vpu_hazard" title="Back-end stall: VPU hazard"/>
  <event mnemonic="stall_frontend_cache" title="Front-end stall: cache"/>
  <event mnemonic="stall_frontend_cpubound" title="Front-end stall: core-bound"/>
  <event mnemonic="stall_frontend_flow" title="Front-end stall: flow"/>
  <event mnemonic="stall_frontend_l1i" title="Front-end stall: L1 instruction"/>
  <event mnemonic="stall_frontend_mem" title="Front-end stall: memory"/>
  <event mnemonic="stall_frontend_membound" title="Front-end stall: memory-bound"/>
  <event mnemonic="stall_frontend_pderr" title="Front-end stall: pre-decode error"/>
  <event mnemonic="stall_frontend_tlb" title="Front-end stall: TLB"/>
  <event mnemonic="stall_slot_backend_ilock" title="Back-end empty slot: interlock"/>
  <event mnemonic="stb_stall" title="Store buffer stall"/>
  <event mnemonic="strex_executed_failed" title="STREX executed failed"/>
  <event mnemonic="strex_executed_passed" title="STREX executed passed"/>
  <event mnemonic="strex_fail_spec" title="STREX fail (speculative)"/>
  <event mnemonic="strex_pass_spec" title="STREX pass (speculative)"/>
  <event mnemonic="strex_spec" title="STREX (speculative)"/>
  <event mnemonic="stx" title="STX"/>
  <event mnemonic="stx_fail" title="STX fail"/>
  <event mnemonic="sve_inst_retired" title="SVE instruction (completed)"/>
  <event mnemonic="sve_inst_spec" title="SVE instruction (speculative)"/>
  <event mnemonic="sve_ld_spec" title="SVE load (speculative)"/>
  <event mnemonic="sve_ldff_fault_spec" title="SVE first-fault load fault (speculative)"/>
  <event mnemonic="sve_ldff_spec" title="SVE first-fault load (speculative)"/>
  <event mnemonic="sve_ldst_spec" title="SVE load or store (speculative)"/>
  <event mnemonic="sve_pred_empty_spec" title="SVE predicated empty (speculative)"/>
  <event mnemonic="sve_pred_full_spec" title="SVE predicated full (speculative)"/>
  <event mnemonic="sve_pred_not_full_spec" title="SVE predicated not full (speculative)"/>
  <event mnemonic="sve_pred_partial_spec" title="SVE predicated partial (speculative)"/>
  <event mnemonic="sve_pred_spec" title="SVE predicated (speculative)"/>
  <event mnemonic="sve_prf_spec" title="SVE prefetch (speculative)"/>
  <event mnemonic="sve_spec" title="SVE (speculative)"/>
  <event mnemonic="sve_st_spec" title="SVE store (speculative)"/>
  <event mnemonic="sve_unpred_spec" title="SVE unpredicated (speculative)"/>
  <event mnemonic="sw_pc_change" title="Software PC change"/>
  <event mnemonic="sx_stall" title="SX stall"/>
  <event mnemonic="throttle_off" title="Throttle off"/>
  <event mnemonic="tlb_access" title="TLB access"/>
  <event mnemonic="tlb_l2tlb_l2walk_access" title="TLB L2 TLB level 2 walk access"/>
  <event mnemonic="tlb_l2tlb_l2walk_refill" title="TLB L2 TLB level 2 walk refill"/>
  <event mnemonic="tlb_l2tlb_llwalk_access" title="TLB L2 TLB last-level walk access"/>
  <event mnemonic="tlb_l2tlb_llwalk_refill" title="TLB L2 TLB last-level walk refill"/>
  <event mnemonic="tlb_l2tlb_s2_access" title="TLB L2 TLB stage 2 access"/>
  <event mnemonic="tlb_l2tlb_s2_refill" title="TLB L2 TLB stage 2 refill"/>
  <event mnemonic="tlb_miss" title="TLB miss"/>
  <event mnemonic="tlb_miss_dep_stall_cycles" title="TLB miss dependency stall cycles"/>
  <event mnemonic="tlb_refill_ttbr0_elx" title="TLB refill TTBR0 ELX"/>
  <event mnemonic="tlb_refill_ttbr1_elx" title="TLB refill TTBR1 ELX"/>
  <event mnemonic="tlb_refill_vttbr_el2" title="TLB refill VTTBR EL2"/>
  <event mnemonic="tlbi_alle1" title="TLBI ALLE1"/>
  <event mnemonic="tlbi_alle1is" title="TLBI ALLE1IS"/>
  <event mnemonic="tlbi_alle2" title="TLBI ALLE2"/>
  <event mnemonic="tlbi_alle2is" title="TLBI ALLE2IS"/>
  <event mnemonic="tlbi_alle3" title="TLBI ALLE3"/>
  <event mnemonic="tlbi_alle3is" title="TLBI ALLE3IS"/>
  <event mnemonic="tlbi_aside1" title="TLBI ASIDE1"/>
  <event mnemonic="tlbi_aside1is" title="TLBI ASIDE1IS"/>
  <event mnemonic="tlbi_ipas2e1" title="TLBI IPAS2E1"/>
  <event mnemonic="tlbi_ipas2e1is" title="TLBI IPAS2E1IS"/>
  <event mnemonic="tlbi_ipas2le1" title="TLBI IPAS2LE1"/>
  <event mnemonic="tlbi_ipas2le1is" title="TLBI IPAS2LE1IS"/>
  <event mnemonic="tlbi_nops" title="TLBI NOPS"/>
  <event mnemonic="tlbi_rcvd" title="TLBI received"/>
  <event mnemonic="tlbi_sent" title="TLBI sent"/>
  <event mnemonic="tlbi_vaae1" title="TLBI VAAE1"/>
  <event mnemonic="tlbi_vaae1is" title="TLBI VAAE1IS"/>
  <event mnemonic="tlbi_vaale1" title="TLBI VAALE1"/>
  <event mnemonic="tlbi_vaale1is" title="TLBI VAALE1IS"/>
  <event mnemonic="tlbi_vae1" title="TLBI VAE1"/>
  <event mnemonic="tlbi_vae1is" title="TLBI VAE1IS"/>
  <event mnemonic="tlbi_vae2" title="TLBI VAE2"/>
  <event mnemonic="tlbi_vae2is" title="TLBI VAE2IS"/>
  <event mnemonic="tlbi_vae3" title="TLBI VAE3"/>
  <event mnemonic="tlbi_vae3is" title="TLBI VAE3IS"/>
  <event mnemonic="tlbi_vale1" title="TLBI VALE1"/>
  <event mnemonic="tlbi_vale1is" title="TLBI VALE1IS"/>
  <event mnemonic="tlbi_vale2" title="TLBI VALE2"/>
  <event mnemonic="tlbi_vale2is" title="TLBI VALE2IS"/>
  <event mnemonic="tlbi_vale3" title="TLBI VALE3"/>
  <event mnemonic="tlbi_vale3is" title="TLBI VALE3IS"/>
  <event mnemonic="tlbi_vmalle1" title="TLBI VMALLE1"/>
  <event mnemonic="tlbi_vmalle1is" title="TLBI VMALLE1IS"/>
  <event mnemonic="tlbi_vmalls12e1" title="TLBI VMALLS12E1"/>
  <event mnemonic="tlbi_vmalls12e1is" title="TLBI VMALLS12E1IS"/>
  <event mnemonic="trap" title="Trap"/>
  <event mnemonic="trb_trig" title="Trace buffer trigger"/>
  <event mnemonic="trb_wrap" title="Trace buffer wrap"/>
  <event mnemonic="trcextout0" title="Trace unit output 0"/>
  <event mnemonic="trcextout1" title="Trace unit output 1"/>
  <event mnemonic="trcextout2" title="Trace unit output 2"/>
  <event mnemonic="trcextout3" title="Trace unit output 3"/>
  <event mnemonic="txdat_lcrd_block" title="TXDAT LCRD block"/>
  <event mnemonic="txreq_lcrd_block" title="TXREQ LCRD block"/>
  <event mnemonic="txrsp_lcrd_block" title="TXRSP LCRD block"/>
  <event mnemonic="uload" title="ULOAD"/>
  <event mnemonic="unaligned_access_replay" title="Unaligned access replay"/>
  <event mnemonic="unaligned_ld_spec" title="Unaligned load (speculative)"/>
  <event mnemonic="unaligned_ldst_spec" title="Unaligned load or store (speculative)"/>
  <event mnemonic="unaligned_st_spec" title="Unaligned store (speculative)"/>
  <event mnemonic="uop_retired" title="Micro-operation (completed)"/>
  <event mnemonic="ustore" title="USTORE"/>
  <event mnemonic="utlb_flush" title="Micro-TLB flush"/>
  <event mnemonic="vpu_dp0_dual_issue" title="VPU DP0 dual issue"/>
  <event mnemonic="vpu_dp1_dual_issue" title="VPU DP1 dual issue"/>
  <event mnemonic="wait_cycles" title="Wait cycles"/>
  <event mnemonic="wbuf" title="Write buffer"/>
  <event mnemonic="wbuf_drained" title="Write buffer drained"/>
  <event mnemonic="wbuf_merged" title="Write buffer merged"/>
  <event mnemonic="wbuffl" title="WBUFFL"/>
  <event mnemonic="wbufld" title="WBUFLD"/>
  <event mnemonic="wbuftr" title="WBUFTR"/>
  <event mnemonic="wdat" title="WDAT"/>
  <event mnemonic="write_buffer_full" title="Write buffer full"/>
  <event mnemonic="za_active" title="ZA active"/>
</events>

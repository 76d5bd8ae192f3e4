<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ARMv9_C1_Ultra_cnt" count="6"/>
  <category name="C1-Ultra" counter_set="ARMv9_C1_Ultra_cnt" per_cpu="yes" supports_event_based_sampling="yes">
    <event event="0x00" mnemonic="sw_incr"/>
    <event event="0x01" mnemonic="l1i_cache_refill"/>
    <event event="0x02" mnemonic="l1i_tlb_refill"/>
    <event event="0x03" mnemonic="l1d_cache_refill"/>
    <event event="0x04" mnemonic="l1d_cache"/>
    <event event="0x05" mnemonic="l1d_tlb_refill"/>
    <event event="0x08" mnemonic="inst_retired"/>
    <event event="0x09" mnemonic="exc_taken"/>
    <event event="0x0a" mnemonic="exc_return"/>
    <event event="0x0b" mnemonic="cid_write_retired"/>
    <event event="0x0c" mnemonic="pc_write_retired"/>
    <event event="0x0d" mnemonic="br_immed_retired"/>
    <event event="0x0e" mnemonic="br_return_retired"/>
    <event event="0x10" mnemonic="br_mis_pred"/>
    <event counter="ARMv9_C1_Ultra_ccnt" event="0x11" mnemonic="cpu_cycles"/>
    <event event="0x12" mnemonic="br_pred"/>
    <event event="0x13" mnemonic="mem_access"/>
    <event event="0x14" mnemonic="l1i_cache"/>
    <event event="0x15" mnemonic="l1d_cache_wb"/>
    <event event="0x16" mnemonic="l2d_cache"/>
    <event event="0x17" mnemonic="l2d_cache_refill"/>
    <event event="0x18" mnemonic="l2d_cache_wb"/>
    <event event="0x19" mnemonic="bus_access"/>
    <event event="0x1a" mnemonic="memory_error"/>
    <event event="0x1b" mnemonic="inst_spec"/>
    <event event="0x1c" mnemonic="ttbr_write_retired"/>
    <event event="0x1d" mnemonic="bus_cycles"/>
    <event event="0x20" mnemonic="l2d_cache_allocate"/>
    <event event="0x21" mnemonic="br_retired"/>
    <event event="0x22" mnemonic="br_mis_pred_retired"/>
    <event event="0x23" mnemonic="stall_frontend"/>
    <event event="0x24" mnemonic="stall_backend"/>
    <event event="0x25" mnemonic="l1d_tlb"/>
    <event event="0x26" mnemonic="l1i_tlb"/>
    <event event="0x27" mnemonic="l2i_cache"/>
    <event event="0x28" mnemonic="l2i_cache_refill"/>
    <event event="0x29" mnemonic="l3d_cache_allocate"/>
    <event event="0x2a" mnemonic="l3d_cache_refill"/>
    <event event="0x2b" mnemonic="l3d_cache"/>
    <event event="0x2d" mnemonic="l2d_tlb_refill"/>
    <event event="0x2f" mnemonic="l2d_tlb"/>
    <event event="0x31" mnemonic="remote_access"/>
    <event event="0x32" mnemonic="ll_cache"/>
    <event event="0x34" mnemonic="dtlb_walk"/>
    <event event="0x35" mnemonic="itlb_walk"/>
    <event event="0x36" mnemonic="ll_cache_rd"/>
    <event event="0x37" mnemonic="ll_cache_miss_rd"/>
    <event event="0x39" mnemonic="l1d_cache_lmiss_rd"/>
    <event event="0x3a" mnemonic="op_retired"/>
    <event event="0x3b" mnemonic="op_spec"/>
    <event event="0x3c" mnemonic="stall"/>
    <event event="0x3d" mnemonic="stall_slot_backend"/>
    <event event="0x3e" mnemonic="stall_slot_frontend"/>
    <event event="0x3f" mnemonic="stall_slot"/>
    <event event="0x40" mnemonic="l1d_cache_rd"/>
    <event event="0x41" mnemonic="l1d_cache_wr"/>
    <event event="0x42" mnemonic="l1d_cache_refill_rd"/>
    <event event="0x43" mnemonic="l1d_cache_refill_wr"/>
    <event event="0x44" mnemonic="l1d_cache_refill_inner"/>
    <event event="0x45" mnemonic="l1d_cache_refill_outer"/>
    <event event="0x46" mnemonic="l1d_cache_wb_victim"/>
    <event event="0x47" mnemonic="l1d_cache_wb_clean"/>
    <event event="0x48" mnemonic="l1d_cache_inval"/>
    <event event="0x4c" mnemonic="l1d_tlb_refill_rd"/>
    <event event="0x4d" mnemonic="l1d_tlb_refill_wr"/>
    <event event="0x4e" mnemonic="l1d_tlb_rd"/>
    <event event="0x4f" mnemonic="l1d_tlb_wr"/>
    <event event="0x50" mnemonic="l2d_cache_rd"/>
    <event event="0x51" mnemonic="l2d_cache_wr"/>
    <event event="0x52" mnemonic="l2d_cache_refill_rd"/>
    <event event="0x53" mnemonic="l2d_cache_refill_wr"/>
    <event event="0x56" mnemonic="l2d_cache_wb_victim"/>
    <event event="0x57" mnemonic="l2d_cache_wb_clean"/>
    <event event="0x58" mnemonic="l2d_cache_inval"/>
    <event event="0x5c" mnemonic="l2d_tlb_refill_rd"/>
    <event event="0x5d" mnemonic="l2d_tlb_refill_wr"/>
    <event event="0x5e" mnemonic="l2d_tlb_rd"/>
    <event event="0x5f" mnemonic="l2d_tlb_wr"/>
    <event event="0x60" mnemonic="bus_access_rd"/>
    <event event="0x61" mnemonic="bus_access_wr"/>
    <event event="0x66" mnemonic="mem_access_rd"/>
    <event event="0x67" mnemonic="mem_access_wr"/>
    <event event="0x68" mnemonic="unaligned_ld_spec"/>
    <event event="0x69" mnemonic="unaligned_st_spec"/>
    <event event="0x6a" mnemonic="unaligned_ldst_spec"/>
    <event event="0x6c" mnemonic="ldrex_spec"/>
    <event event="0x6d" mnemonic="strex_pass_spec"/>
    <event event="0x6e" mnemonic="strex_fail_spec"/>
    <event event="0x6f" mnemonic="strex_spec"/>
    <event event="0x70" mnemonic="ld_spec"/>
    <event event="0x71" mnemonic="st_spec"/>
    <event event="0x72" mnemonic="ldst_spec"/>
    <event event="0x73" mnemonic="dp_spec"/>
    <event event="0x74" mnemonic="ase_spec"/>
    <event event="0x75" mnemonic="vfp_spec"/>
    <event event="0x76" mnemonic="pc_write_spec"/>
    <event event="0x77" mnemonic="crypto_spec"/>
    <event event="0x78" mnemonic="br_immed_spec"/>
    <event event="0x79" mnemonic="br_return_spec"/>
    <event event="0x7a" mnemonic="br_indirect_spec"/>
    <event event="0x7c" mnemonic="isb_spec"/>
    <event event="0x7d" mnemonic="dsb_spec"/>
    <event event="0x7e" mnemonic="dmb_spec"/>
    <event event="0x7f" mnemonic="csdb_spec"/>
    <event event="0x81" mnemonic="exc_undef"/>
    <event event="0x82" mnemonic="exc_svc"/>
    <event event="0x83" mnemonic="exc_pabort"/>
    <event event="0x84" mnemonic="exc_dabort"/>
    <event event="0x86" mnemonic="exc_irq"/>
    <event event="0x87" mnemonic="exc_fiq"/>
    <event event="0x88" mnemonic="exc_smc"/>
    <event event="0x8a" mnemonic="exc_hvc"/>
    <event event="0x8b" mnemonic="exc_trap_pabort"/>
    <event event="0x8c" mnemonic="exc_trap_dabort"/>
    <event event="0x8d" mnemonic="exc_trap_other"/>
    <event event="0x8e" mnemonic="exc_trap_irq"/>
    <event event="0x8f" mnemonic="exc_trap_fiq"/>
    <event event="0x90" mnemonic="rc_ld_spec"/>
    <event event="0x91" mnemonic="rc_st_spec"/>
    <event event="0xa0" mnemonic="l3d_cache_rd"/>
    <event event="0x10b" mnemonic="imp_l2_cache_prefetch_late"/>
    <event event="0x10f" mnemonic="imp_mmu_l2_tlb_refill_prefetch_read"/>
    <event event="0x120" mnemonic="imp_ct_flush"/>
    <event event="0x121" mnemonic="imp_ct_flush_mem_hazard"/>
    <event event="0x122" mnemonic="imp_ct_flush_bad_branch"/>
    <event event="0x124" mnemonic="imp_ct_flush_isb"/>
    <event event="0x125" mnemonic="imp_ct_flush_other"/>
    <event event="0x127" mnemonic="imp_ls_rar_hazard"/>
    <event event="0x128" mnemonic="imp_ls_raw_hazard"/>
    <event event="0x158" mnemonic="imp_stall_backend_rename_frf"/>
    <event event="0x159" mnemonic="imp_stall_backend_rename_grf"/>
    <event event="0x15a" mnemonic="imp_stall_backend_rename_vrf"/>
    <event event="0x15c" mnemonic="imp_stall_backend_iq_sx"/>
    <event event="0x15d" mnemonic="imp_stall_backend_iq_mx"/>
    <event event="0x15e" mnemonic="imp_stall_backend_iq_ls"/>
    <event event="0x15f" mnemonic="imp_stall_backend_iq_vx"/>
    <event event="0x160" mnemonic="imp_stall_backend_mcq"/>
    <event event="0x179" mnemonic="imp_l2_cache_prefetch_useful"/>
    <event event="0x198" mnemonic="imp_l2_chi_rx_cbusy_0"/>
    <event event="0x199" mnemonic="imp_l2_chi_rx_cbusy_1"/>
    <event event="0x19a" mnemonic="imp_l2_chi_rx_cbusy_2"/>
    <event event="0x19b" mnemonic="imp_l2_chi_rx_cbusy_3"/>
    <event event="0x19c" mnemonic="imp_l2_chi_rx_cbusy_mt"/>
    <event event="0x1b8" mnemonic="imp_l2d_cache_l1hwprf"/>
    <event event="0x1b9" mnemonic="imp_l2d_cache_refill_l1hwprf"/>
    <event event="0x225" mnemonic="imp_wfx_clock_cycles"/>
    <event event="0x399" mnemonic="imp_stall_backend_rename_pdrf"/>
    <event event="0x1338" mnemonic="imp_stall_backend_cpubound_other"/>
    <event event="0x3000" mnemonic="imp_op_bru_issue"/>
    <event event="0x3001" mnemonic="imp_op_dpu_issue"/>
    <event event="0x3002" mnemonic="imp_op_vpu_issue"/>
    <event event="0x3003" mnemonic="imp_op_lsu_issue"/>
    <event event="0x3004" mnemonic="imp_op_std_issue"/>
    <event event="0x3005" mnemonic="imp_stall_frontend_spec_throt"/>
    <event event="0x3006" mnemonic="imp_stall_frontend_flush_clear"/>
    <event event="0x3007" mnemonic="imp_stall_frontend_flush_resteer"/>
    <event event="0x3008" mnemonic="imp_dram_access"/>
    <event event="0x3009" mnemonic="imp_stall_backend_spec_throt"/>
    <event event="0x3200" mnemonic="stall_backend_busy_cme"/>
    <event event="0x3201" mnemonic="stall_backend_busy_cmebound"/>
    <event event="0x3202" mnemonic="stall_backend_busy_cme_arb"/>
    <event event="0x3203" mnemonic="stall_backend_busy_cme_cpubound"/>
    <event event="0x320c" mnemonic="stall_backend_mem_cme_lsrt_full"/>
    <event event="0x320d" mnemonic="stall_backend_mem_cme_barrier"/>
    <event event="0x320e" mnemonic="stall_backend_mem_cme_hz_on_cpu"/>
    <event event="0x320f" mnemonic="stall_backend_mem_cpu_hz_on_cme"/>
    <event event="0x3210" mnemonic="stall_backend_mem_cme"/>
    <event event="0x3212" mnemonic="sm_active_cycles"/>
    <event event="0x3213" mnemonic="cycles_cme_alloc"/>
    <event event="0x3214" mnemonic="cycles_arb_pending_cme"/>
    <event event="0x3215" mnemonic="cycles_cme_reconnect_pending"/>
    <event event="0x3216" mnemonic="arb_cme_count"/>
    <event event="0x3217" mnemonic="reconnect_cme_count"/>
    <event event="0x3218" mnemonic="op_cme_issue"/>
    <event event="0x3219" mnemonic="ssve_inst_spec"/>
    <event event="0x321a" mnemonic="ssve_spec"/>
    <event event="0x321b" mnemonic="ssve_ldst_spec" note="Needs the SME2 unit."/>
    <event event="0x321c" mnemonic="ssve_ld_spec" note="Needs the SME2 unit."/>
    <event event="0x321d" mnemonic="ssve_st_spec" note="Needs the SME2 unit."/>
    <event event="0x321e" mnemonic="ssve_prf_spec" note="Needs the SME2 unit."/>
    <event event="0x321f" mnemonic="ssve_int_spec" note="Needs the SME2 unit."/>
    <event event="0x3220" mnemonic="ssve_fp_spec" note="Needs the SME2 unit."/>
    <event event="0x3221" mnemonic="ssve_int8_spec" note="Needs the SME2 unit."/>
    <event event="0x3222" mnemonic="ssve_int16_spec" note="Needs the SME2 unit."/>
    <event event="0x3223" mnemonic="ssve_int32_spec" note="Needs the SME2 unit."/>
    <event event="0x3224" mnemonic="ssve_int64_spec" note="Needs the SME2 unit."/>
    <event event="0x3225" mnemonic="ssve_fp_hp_spec" note="Needs the SME2 unit."/>
    <event event="0x3226" mnemonic="ssve_fp_bf16_spec" note="Needs the SME2 unit."/>
    <event event="0x3227" mnemonic="ssve_fp_sp_spec" note="Needs the SME2 unit."/>
    <event event="0x3228" mnemonic="ssve_fp_dp_spec" note="Needs the SME2 unit."/>
    <event event="0x3229" mnemonic="ssve_int_mul_spec" note="Needs the SME2 unit."/>
    <event event="0x322a" mnemonic="ssve_int_dot_spec" note="Needs the SME2 unit."/>
    <event event="0x322b" mnemonic="ssve_fp_addsub_spec" note="Needs the SME2 unit."/>
    <event event="0x322c" mnemonic="ssve_fp_mul_spec" note="Needs the SME2 unit."/>
    <event event="0x322d" mnemonic="ssve_fp_fma_spec" note="Needs the SME2 unit."/>
    <event event="0x322e" mnemonic="ssve_fp_dot_spec" note="Needs the SME2 unit."/>
    <event event="0x322f" mnemonic="ssve_fp_sqrt_spec" note="Needs the SME2 unit."/>
    <event event="0x3230" mnemonic="ssve_fp_div_spec" note="Needs the SME2 unit."/>
    <event event="0x3231" mnemonic="ssve_fp_recpe_spec" note="Needs the SME2 unit."/>
    <event event="0x3232" mnemonic="ssve_fp_cvt_spec" note="Needs the SME2 unit."/>
    <event event="0x3233" mnemonic="ssve_fp_vreduce_spec" note="Needs the SME2 unit."/>
    <event event="0x3234" mnemonic="ssve_pred_spec"/>
    <event event="0x3235" mnemonic="ssve_pred_empty_spec"/>
    <event event="0x3236" mnemonic="ssve_pred_full_spec"/>
    <event event="0x3237" mnemonic="ssve_pred_not_full_spec"/>
    <event event="0x3238" mnemonic="ssve_pred_partial_spec"/>
    <event event="0x3239" mnemonic="ssve_fp_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x323a" mnemonic="ssve_fp_hp_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x323b" mnemonic="ssve_fp_bf16_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x323c" mnemonic="ssve_fp_sp_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x323d" mnemonic="ssve_fp_dp_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x323e" mnemonic="ssve_int_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x323f" mnemonic="ssve_ldst_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x3240" mnemonic="ssve_ld_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x3241" mnemonic="ssve_st_scale_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x3242" mnemonic="ssve_ldst_scale_bytes_spec" note="Needs the SME2 unit."/>
    <event event="0x3243" mnemonic="ssve_ld_scale_bytes_spec" note="Needs the SME2 unit."/>
    <event event="0x3244" mnemonic="ssve_st_scale_bytes_spec" note="Needs the SME2 unit."/>
    <event event="0x3245" mnemonic="ssve_ldst_fixed_bytes_spec" note="Needs the SME2 unit."/>
    <event event="0x3246" mnemonic="cme_cycles" note="Needs the SME2 unit."/>
    <event event="0x3247" mnemonic="cme_inst_retired" note="Needs the SME2 unit."/>
    <event event="0x3248" mnemonic="cme_op_retired" note="Needs the SME2 unit."/>
    <event event="0x3249" mnemonic="cme_stall" note="Needs the SME2 unit."/>
    <event event="0x324a" mnemonic="cme_stall_frontend" note="Needs the SME2 unit."/>
    <event event="0x324b" mnemonic="cme_stall_frontend_cpu" note="Needs the SME2 unit."/>
    <event event="0x324c" mnemonic="cme_stall_frontend_other_cpu" note="Needs the SME2 unit."/>
    <event event="0x324d" mnemonic="cme_stall_backend" note="Needs the SME2 unit."/>
    <event event="0x324e" mnemonic="cme_stall_backend_core" note="Needs the SME2 unit."/>
    <event event="0x324f" mnemonic="cme_stall_backend_mem" note="Needs the SME2 unit."/>
    <event event="0x3250" mnemonic="cme_stall_backend_pf" note="Needs the SME2 unit."/>
    <event event="0x3251" mnemonic="cme_stall_backend_mem_cache" note="Needs the SME2 unit."/>
    <event event="0x3252" mnemonic="cme_stall_backend_mem_store" note="Needs the SME2 unit."/>
    <event event="0x3253" mnemonic="cme_ldst_spec" note="Needs the SME2 unit."/>
    <event event="0x3254" mnemonic="cme_ld_spec" note="Needs the SME2 unit."/>
    <event event="0x3255" mnemonic="cme_unaligned_ldst_spec" note="Needs the SME2 unit."/>
    <event event="0x3256" mnemonic="cme_ldst_align_lat" note="Needs the SME2 unit."/>
    <event event="0x3257" mnemonic="cme_unaligned_ld_spec" note="Needs the SME2 unit."/>
    <event event="0x3258" mnemonic="cme_ld_align_lat" note="Needs the SME2 unit."/>
    <event event="0x3259" mnemonic="cme_st_spec" note="Needs the SME2 unit."/>
    <event event="0x325a" mnemonic="cme_unaligned_st_spec" note="Needs the SME2 unit."/>
    <event event="0x325b" mnemonic="cme_st_align_lat" note="Needs the SME2 unit."/>
    <event event="0x325c" mnemonic="cme_prf_spec" note="Needs the SME2 unit."/>
    <event event="0x325d" mnemonic="cme_dispatch_stall_iq_dp0" note="Needs the SME2 unit."/>
    <event event="0x325e" mnemonic="cme_dispatch_stall_iq_dp1" note="Needs the SME2 unit."/>
    <event event="0x325f" mnemonic="cme_dispatch_stall_iq_ld" note="Needs the SME2 unit."/>
    <event event="0x3260" mnemonic="cme_op_alu_issue" note="Needs the SME2 unit."/>
    <event event="0x3261" mnemonic="cme_op_mac_issue" note="Needs the SME2 unit."/>
    <event event="0x3262" mnemonic="cme_op_perm_issue" note="Needs the SME2 unit."/>
    <event event="0x3263" mnemonic="cme_op_st_issue" note="Needs the SME2 unit."/>
    <event event="0x3264" mnemonic="cme_op_mmdp_issue" note="Needs the SME2 unit."/>
    <event event="0x3265" mnemonic="cme_op_mmmv_issue" note="Needs the SME2 unit."/>
    <event event="0x3266" mnemonic="cme_bus_req_rd_percyc" note="Needs the SME2 unit."/>
    <event event="0x3267" mnemonic="cme_bus_req" note="Needs the SME2 unit."/>
    <event event="0x3268" mnemonic="cme_bus_req_rd" note="Needs the SME2 unit."/>
    <event event="0x3269" mnemonic="cme_bus_req_wr" note="Needs the SME2 unit."/>
    <event event="0x326a" mnemonic="cme_bus_cycles" note="Needs the SME2 unit."/>
    <event event="0x326b" mnemonic="cme_bus_access" note="Needs the SME2 unit."/>
    <event event="0x326c" mnemonic="cme_bus_access_rd" note="Needs the SME2 unit."/>
    <event event="0x326d" mnemonic="cme_bus_access_wr" note="Needs the SME2 unit."/>
    <event event="0x326e" mnemonic="cme_dsnp_hit" note="Needs the SME2 unit."/>
    <event event="0x326f" mnemonic="cme_l1d_cache" note="Needs the SME2 unit."/>
    <event event="0x3270" mnemonic="cme_l1d_cache_hit" note="Needs the SME2 unit."/>
    <event event="0x3271" mnemonic="cme_l1d_cache_hit_rw" note="Needs the SME2 unit."/>
    <event event="0x3272" mnemonic="cme_l1d_cache_hit_rd" note="Needs the SME2 unit."/>
    <event event="0x3273" mnemonic="cme_l1d_cache_hit_wr" note="Needs the SME2 unit."/>
    <event event="0x3274" mnemonic="cme_l1d_cache_hit_rw_fhwprf" note="Needs the SME2 unit."/>
    <event event="0x3275" mnemonic="cme_l1d_cache_miss" note="Needs the SME2 unit."/>
    <event event="0x3276" mnemonic="cme_l1d_cache_rw" note="Needs the SME2 unit."/>
    <event event="0x3277" mnemonic="cme_l1d_cache_rd" note="Needs the SME2 unit."/>
    <event event="0x3278" mnemonic="cme_l1d_cache_wr" note="Needs the SME2 unit."/>
    <event event="0x3279" mnemonic="cme_l1d_cache_prf" note="Needs the SME2 unit."/>
    <event event="0x327a" mnemonic="cme_l1d_cache_hwprf" note="Needs the SME2 unit."/>
    <event event="0x327b" mnemonic="cme_l1d_cache_prfm" note="Needs the SME2 unit."/>
    <event event="0x327c" mnemonic="cme_l1d_cache_refill" note="Needs the SME2 unit."/>
    <event event="0x327d" mnemonic="cme_l1d_cache_refill_inner" note="Needs the SME2 unit."/>
    <event event="0x327e" mnemonic="cme_l1d_cache_refill_outer" note="Needs the SME2 unit."/>
    <event event="0x3280" mnemonic="cme_l1d_cache_refill_rd" note="Needs the SME2 unit."/>
    <event event="0x3281" mnemonic="cme_l1d_cache_refill_wr" note="Needs the SME2 unit."/>
    <event event="0x3282" mnemonic="cme_l1d_cache_inval" note="Needs the SME2 unit."/>
    <event event="0x3283" mnemonic="cme_l1d_cache_lmiss_rd" note="Needs the SME2 unit."/>
    <event event="0x3284" mnemonic="cme_l1d_cache_wb" note="Needs the SME2 unit."/>
    <event event="0x3285" mnemonic="cme_l1d_cache_wb_clean" note="Needs the SME2 unit."/>
    <event event="0x3286" mnemonic="cme_l1d_cache_wb_victim" note="Needs the SME2 unit."/>
    <event event="0x3287" mnemonic="cme_l3d_cache" note="Needs the SME2 unit."/>
    <event event="0x3288" mnemonic="cme_l3d_cache_rw" note="Needs the SME2 unit."/>
    <event event="0x3289" mnemonic="cme_l3d_cache_rd" note="Needs the SME2 unit."/>
    <event event="0x328a" mnemonic="cme_l3d_cache_wr" note="Needs the SME2 unit."/>
    <event event="0x328b" mnemonic="cme_l3d_cache_allocate" note="Needs the SME2 unit."/>
    <event event="0x328d" mnemonic="cme_l3d_cache_lmiss_rd" note="Needs the SME2 unit."/>
    <event event="0x328e" mnemonic="cme_l3d_cache_hit" note="Needs the SME2 unit."/>
    <event event="0x328f" mnemonic="cme_l3d_cache_miss" note="Needs the SME2 unit."/>
    <event event="0x3290" mnemonic="cme_l3d_cache_refill" note="Needs the SME2 unit."/>
    <event event="0x3291" mnemonic="cme_l3d_cache_refill_prfm" note="Needs the SME2 unit."/>
    <event event="0x3292" mnemonic="cme_l3d_cache_refill_rd" note="Needs the SME2 unit."/>
    <event event="0x3293" mnemonic="cme_ll_cache" note="Needs the SME2 unit."/>
    <event event="0x3294" mnemonic="cme_ll_cache_rd" note="Needs the SME2 unit."/>
    <event event="0x3295" mnemonic="cme_ll_cache_miss_rd" note="Needs the SME2 unit."/>
    <event event="0x3296" mnemonic="cme_ll_cache_hit" note="Needs the SME2 unit."/>
    <event event="0x3298" mnemonic="cme_mem_access" note="Needs the SME2 unit."/>
    <event event="0x3299" mnemonic="cme_mem_access_rd" note="Needs the SME2 unit."/>
    <event event="0x329a" mnemonic="cme_mem_access_rd_percyc" note="Needs the SME2 unit."/>
    <event event="0x329b" mnemonic="cme_mem_access_wr" note="Needs the SME2 unit."/>
    <event event="0x329c" mnemonic="cme_remote_access" note="Needs the SME2 unit."/>
    <event event="0x329d" mnemonic="cme_remote_access_rd" note="Needs the SME2 unit."/>
    <event event="0x329e" mnemonic="max_power_throttle_active" note="Needs the SME2 unit."/>
    <event event="0x32a0" mnemonic="txdat_lcrd_block" note="Needs the SME2 unit."/>
    <event event="0x32a1" mnemonic="txrsp_lcrd_block" note="Needs the SME2 unit."/>
    <event event="0x32a2" mnemonic="txreq_lcrd_block" note="Needs the SME2 unit."/>
    <event event="0x32a3" mnemonic="deadblock" note="Needs the SME2 unit."/>
    <event event="0x32a4" mnemonic="ssve_slow_instr" note="Needs the SME2 unit."/>
    <event event="0x32a5" mnemonic="ssve_gpr_update" note="Needs the SME2 unit."/>
    <event event="0x32a6" mnemonic="ssve_pred_update" note="Needs the SME2 unit."/>
    <event event="0x32a7" mnemonic="ssve_flag_update" note="Needs the SME2 unit."/>
    <event event="0x32a8" mnemonic="ssve_context_switch" note="Needs the SME2 unit."/>
    <event event="0x32a9" mnemonic="ssve_fast_context_switch" note="Needs the SME2 unit."/>
    <event event="0x32aa" mnemonic="cme_op_divsqrt_issue" note="Needs the SME2 unit."/>
    <event event="0x32ab" mnemonic="ssve_unpred_spec" note="Needs the SME2 unit."/>
    <event event="0x32ac" mnemonic="cme_dram_access" note="Needs the SME2 unit."/>
    <event event="0x32ad" mnemonic="cme_l1d_lfb_hit_rw_fhwprf" note="Needs the SME2 unit."/>
    <event event="0x32af" mnemonic="sme_int_other_spec" note="Needs the SME2 unit."/>
    <event event="0x32b0" mnemonic="sme_fp_other_spec" note="Needs the SME2 unit."/>
    <event event="0x32b1" mnemonic="cme_l1d_cache_refill_prfm" note="Needs the SME2 unit."/>
    <event event="0x32b2" mnemonic="cme_l1d_cache_refill_hwprf" note="Needs the SME2 unit."/>
    <event event="0x32b3" mnemonic="cme_l3d_cache_prfm" note="Needs the SME2 unit."/>
    <event event="0x32b4" mnemonic="cme_l3d_cache_hwprf" note="Needs the SME2 unit."/>
    <event event="0x32c0" mnemonic="pwr_matmul_dp_tile_fp32" note="Needs the SME2 unit."/>
    <event event="0x32c1" mnemonic="pwr_matmul_dp_tile_int" note="Needs the SME2 unit."/>
    <event event="0x32c2" mnemonic="pwr_matmul_dp_tile_hpdot" note="Needs the SME2 unit."/>
    <event event="0x32c3" mnemonic="pwr_matmul_dp_tile_bfdot" note="Needs the SME2 unit."/>
    <event event="0x32c4" mnemonic="pwr_matmul_dp_2vec_fp32" note="Needs the SME2 unit."/>
    <event event="0x32c5" mnemonic="pwr_matmul_dp_4vec_fp32" note="Needs the SME2 unit."/>
    <event event="0x32c6" mnemonic="pwr_matmul_dp_2vec_hpdot" note="Needs the SME2 unit."/>
    <event event="0x32c7" mnemonic="pwr_matmul_dp_2vec_int" note="Needs the SME2 unit."/>
    <event event="0x32c8" mnemonic="pwr_matmul_dp_4vec_int" note="Needs the SME2 unit."/>
    <event event="0x32c9" mnemonic="pwr_matmul_dp_8vec_int" note="Needs the SME2 unit."/>
    <event event="0x32ca" mnemonic="pwr_matmul_2vec_wr" note="Needs the SME2 unit."/>
    <event event="0x32cb" mnemonic="pwr_matmul_2vec_rd" note="Needs the SME2 unit."/>
    <event event="0x32cc" mnemonic="pwr_vpu_vx0_alu_fp16" note="Needs the SME2 unit."/>
    <event event="0x32cd" mnemonic="pwr_vpu_vx1_alu_fp16" note="Needs the SME2 unit."/>
    <event event="0x32ce" mnemonic="pwr_vpu_vx0_alu_fp32" note="Needs the SME2 unit."/>
    <event event="0x32cf" mnemonic="pwr_vpu_vx1_alu_fp32" note="Needs the SME2 unit."/>
    <event event="0x32d0" mnemonic="pwr_vpu_vx0_alu_fp64" note="Needs the SME2 unit."/>
    <event event="0x32d1" mnemonic="pwr_vpu_vx1_alu_fp64" note="Needs the SME2 unit."/>
    <event event="0x32d2" mnemonic="pwr_vpu_vx0_alu_i08" note="Needs the SME2 unit."/>
    <event event="0x32d3" mnemonic="pwr_vpu_vx1_alu_i08" note="Needs the SME2 unit."/>
    <event event="0x32d4" mnemonic="pwr_vpu_vx0_alu_i16" note="Needs the SME2 unit."/>
    <event event="0x32d5" mnemonic="pwr_vpu_vx1_alu_i16" note="Needs the SME2 unit."/>
    <event event="0x32d6" mnemonic="pwr_vpu_vx0_alu_i32" note="Needs the SME2 unit."/>
    <event event="0x32d7" mnemonic="pwr_vpu_vx1_alu_i32" note="Needs the SME2 unit."/>
    <event event="0x32d8" mnemonic="pwr_vpu_vx0_alu_i64" note="Needs the SME2 unit."/>
    <event event="0x32d9" mnemonic="pwr_vpu_vx1_alu_i64" note="Needs the SME2 unit."/>
    <event event="0x32da" mnemonic="pwr_vpu_vx0_mul_fp16" note="Needs the SME2 unit."/>
    <event event="0x32db" mnemonic="pwr_vpu_vx1_mul_fp16" note="Needs the SME2 unit."/>
    <event event="0x32dc" mnemonic="pwr_vpu_vx0_mul_fp32" note="Needs the SME2 unit."/>
    <event event="0x32dd" mnemonic="pwr_vpu_vx1_mul_fp32" note="Needs the SME2 unit."/>
    <event event="0x32de" mnemonic="pwr_vpu_vx0_mul_fp64" note="Needs the SME2 unit."/>
    <event event="0x32df" mnemonic="pwr_vpu_vx1_mul_fp64" note="Needs the SME2 unit."/>
    <event event="0x32e0" mnemonic="pwr_vpu_vx0_mul_ms08" note="Needs the SME2 unit."/>
    <event event="0x32e1" mnemonic="pwr_vpu_vx1_mul_ms08" note="Needs the SME2 unit."/>
    <event event="0x32e2" mnemonic="pwr_vpu_vx0_mul_ms16" note="Needs the SME2 unit."/>
    <event event="0x32e3" mnemonic="pwr_vpu_vx1_mul_ms16" note="Needs the SME2 unit."/>
    <event event="0x32e4" mnemonic="pwr_vpu_vx0_mul_ms32" note="Needs the SME2 unit."/>
    <event event="0x32e5" mnemonic="pwr_vpu_vx1_mul_ms32" note="Needs the SME2 unit."/>
    <event event="0x32e6" mnemonic="pwr_vpu_vx0_mul_ms64" note="Needs the SME2 unit."/>
    <event event="0x32e7" mnemonic="pwr_vpu_vx1_mul_ms64" note="Needs the SME2 unit."/>
    <event event="0x32e8" mnemonic="vpu_dp0_dual_issue" note="Needs the SME2 unit."/>
    <event event="0x32e9" mnemonic="vpu_dp1_dual_issue" note="Needs the SME2 unit."/>
    <event event="0x32ea" mnemonic="memsys_load_arb" note="Needs the SME2 unit."/>
    <event event="0x32eb" mnemonic="memsys_pf_no_arb" note="Needs the SME2 unit."/>
    <event event="0x4000" mnemonic="sample_pop"/>
    <event event="0x4001" mnemonic="sample_feed"/>
    <event event="0x4002" mnemonic="sample_filtrate"/>
    <event event="0x4003" mnemonic="sample_collision"/>
    <event event="0x4004" mnemonic="cnt_cycles"/>
    <event event="0x4005" mnemonic="stall_backend_mem"/>
    <event event="0x4006" mnemonic="l1i_cache_lmiss"/>
    <event event="0x4009" mnemonic="l2d_cache_lmiss_rd"/>
    <event event="0x400a" mnemonic="l2i_cache_lmiss"/>
    <event event="0x400b" mnemonic="l3d_cache_lmiss_rd"/>
    <event event="0x400c" mnemonic="trb_wrap"/>
    <event event="0x400d" mnemonic="pmu_ovfs"/>
    <event event="0x400e" mnemonic="trb_trig"/>
    <event event="0x400f" mnemonic="pmu_hovfs"/>
    <event event="0x4010" mnemonic="trcextout0"/>
    <event event="0x4011" mnemonic="trcextout1"/>
    <event event="0x4012" mnemonic="trcextout2"/>
    <event event="0x4013" mnemonic="trcextout3"/>
    <event event="0x4018" mnemonic="cti_trigout4"/>
    <event event="0x4019" mnemonic="cti_trigout5"/>
    <event event="0x401a" mnemonic="cti_trigout6"/>
    <event event="0x401b" mnemonic="cti_trigout7"/>
    <event event="0x4020" mnemonic="ldst_align_lat"/>
    <event event="0x4021" mnemonic="ld_align_lat"/>
    <event event="0x4022" mnemonic="st_align_lat"/>
    <event event="0x4024" mnemonic="mem_access_checked"/>
    <event event="0x4025" mnemonic="mem_access_checked_rd"/>
    <event event="0x4026" mnemonic="mem_access_checked_wr"/>
    <event event="0x8000" mnemonic="simd_inst_retired" note="Needs the SME2 unit."/>
    <event event="0x8004" mnemonic="simd_inst_spec"/>
    <event event="0x8005" mnemonic="ase_inst_spec"/>
    <event event="0x8006" mnemonic="sve_inst_spec"/>
    <event event="0x8010" mnemonic="fp_spec" note="Needs the SME2 unit."/>
    <event event="0x8014" mnemonic="fp_hp_spec"/>
    <event event="0x8018" mnemonic="fp_sp_spec"/>
    <event event="0x801c" mnemonic="fp_dp_spec"/>
    <event event="0x8040" mnemonic="int_spec"/>
    <event event="0x8043" mnemonic="ase_sve_int_spec" note="Needs the SME2 unit."/>
    <event event="0x8056" mnemonic="sve_spec"/>
    <event event="0x8057" mnemonic="ase_sve_spec"/>
    <event event="0x8074" mnemonic="sve_pred_spec"/>
    <event event="0x8075" mnemonic="sve_pred_empty_spec"/>
    <event event="0x8076" mnemonic="sve_pred_full_spec"/>
    <event event="0x8077" mnemonic="sve_pred_partial_spec"/>
    <event event="0x8078" mnemonic="sve_unpred_spec"/>
    <event event="0x8079" mnemonic="sve_pred_not_full_spec"/>
    <event event="0x8080" mnemonic="sve_ldst_spec"/>
    <event event="0x8081" mnemonic="sve_ld_spec"/>
    <event event="0x8082" mnemonic="sve_st_spec"/>
    <event event="0x8083" mnemonic="sve_prf_spec"/>
    <event event="0x8087" mnemonic="prf_spec"/>
    <event event="0x80bc" mnemonic="sve_ldff_spec"/>
    <event event="0x80bd" mnemonic="sve_ldff_fault_spec"/>
    <event event="0x80c0" mnemonic="fp_scale_ops_spec"/>
    <event event="0x80c1" mnemonic="fp_fixed_ops_spec"/>
    <event event="0x80d0" mnemonic="fp_scale2_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x80d2" mnemonic="fp_hp_scale2_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x80d3" mnemonic="fp_bf16_scale2_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x80d4" mnemonic="fp_sp_scale2_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x80d6" mnemonic="fp_dp_scale2_ops_spec" note="Needs the SME2 unit."/>
    <event event="0x80e3" mnemonic="ase_sve_int8_spec"/>
    <event event="0x80e7" mnemonic="ase_sve_int16_spec"/>
    <event event="0x80eb" mnemonic="ase_sve_int32_spec"/>
    <event event="0x80ef" mnemonic="ase_sve_int64_spec"/>
    <event event="0x8108" mnemonic="br_immed_taken_retired"/>
    <event event="0x810c" mnemonic="br_indnr_taken_retired"/>
    <event event="0x8110" mnemonic="br_immed_pred_retired"/>
    <event event="0x8111" mnemonic="br_immed_mis_pred_retired"/>
    <event event="0x8112" mnemonic="br_ind_pred_retired"/>
    <event event="0x8113" mnemonic="br_ind_mis_pred_retired"/>
    <event event="0x8114" mnemonic="br_return_pred_retired"/>
    <event event="0x8115" mnemonic="br_return_mis_pred_retired"/>
    <event event="0x8116" mnemonic="br_indnr_pred_retired"/>
    <event event="0x8117" mnemonic="br_indnr_mis_pred_retired"/>
    <event event="0x8118" mnemonic="br_taken_pred_retired"/>
    <event event="0x8119" mnemonic="br_taken_mis_pred_retired"/>
    <event event="0x811a" mnemonic="br_skip_pred_retired"/>
    <event event="0x811b" mnemonic="br_skip_mis_pred_retired"/>
    <event event="0x811c" mnemonic="br_pred_retired"/>
    <event event="0x811d" mnemonic="br_ind_retired"/>
    <event event="0x8120" mnemonic="inst_fetch_percyc"/>
    <event event="0x8121" mnemonic="mem_access_rd_percyc"/>
    <event event="0x8124" mnemonic="inst_fetch"/>
    <event event="0x8125" mnemonic="bus_req_rd_percyc"/>
    <event event="0x8128" mnemonic="dtlb_walk_percyc"/>
    <event event="0x8129" mnemonic="itlb_walk_percyc"/>
    <event event="0x812a" mnemonic="sample_feed_br"/>
    <event event="0x812b" mnemonic="sample_feed_ld"/>
    <event event="0x812c" mnemonic="sample_feed_st"/>
    <event event="0x812d" mnemonic="sample_feed_op"/>
    <event event="0x812e" mnemonic="sample_feed_event"/>
    <event event="0x812f" mnemonic="sample_feed_lat"/>
    <event event="0x8130" mnemonic="l1d_tlb_rw"/>
    <event event="0x8131" mnemonic="l1i_tlb_rd"/>
    <event event="0x8132" mnemonic="l1d_tlb_prfm"/>
    <event event="0x8133" mnemonic="l1i_tlb_prfm"/>
    <event event="0x8134" mnemonic="dtlb_hwupd"/>
    <event event="0x8135" mnemonic="itlb_hwupd"/>
    <event event="0x8136" mnemonic="dtlb_step"/>
    <event event="0x8137" mnemonic="itlb_step"/>
    <event event="0x8138" mnemonic="dtlb_walk_large"/>
    <event event="0x8139" mnemonic="itlb_walk_large"/>
    <event event="0x813a" mnemonic="dtlb_walk_small"/>
    <event event="0x813b" mnemonic="itlb_walk_small"/>
    <event event="0x813c" mnemonic="dtlb_walk_rw"/>
    <event event="0x813d" mnemonic="itlb_walk_rd"/>
    <event event="0x813e" mnemonic="dtlb_walk_prfm"/>
    <event event="0x813f" mnemonic="itlb_walk_prfm"/>
    <event event="0x8140" mnemonic="l1d_cache_rw"/>
    <event event="0x8141" mnemonic="l1i_cache_rd"/>
    <event event="0x8142" mnemonic="l1d_cache_prfm"/>
    <event event="0x8143" mnemonic="l1i_cache_prfm"/>
    <event event="0x8144" mnemonic="l1d_cache_miss"/>
    <event event="0x8145" mnemonic="l1i_cache_hwprf"/>
    <event event="0x8146" mnemonic="l1d_cache_refill_prfm"/>
    <event event="0x8147" mnemonic="l1i_cache_refill_prfm"/>
    <event event="0x8148" mnemonic="l2d_cache_rw"/>
    <event event="0x8149" mnemonic="l2i_cache_rd"/>
    <event event="0x814a" mnemonic="l2d_cache_prfm"/>
    <event event="0x814b" mnemonic="l2i_cache_prfm"/>
    <event event="0x814c" mnemonic="l2d_cache_miss"/>
    <event event="0x814e" mnemonic="l2d_cache_refill_prfm"/>
    <event event="0x814f" mnemonic="l2i_cache_refill_prfm"/>
    <event event="0x8150" mnemonic="l3d_cache_rw"/>
    <event event="0x8151" mnemonic="l3d_cache_prfm"/>
    <event event="0x8152" mnemonic="l3d_cache_miss"/>
    <event event="0x8153" mnemonic="l3d_cache_refill_prfm"/>
    <event event="0x8154" mnemonic="l1d_cache_hwprf"/>
    <event event="0x8155" mnemonic="l2d_cache_hwprf"/>
    <event event="0x8158" mnemonic="stall_frontend_membound"/>
    <event event="0x8159" mnemonic="stall_frontend_l1i"/>
    <event event="0x815b" mnemonic="stall_frontend_mem"/>
    <event event="0x815c" mnemonic="stall_frontend_tlb"/>
    <event event="0x8160" mnemonic="stall_frontend_cpubound"/>
    <event event="0x8161" mnemonic="stall_frontend_flow"/>
    <event event="0x8162" mnemonic="stall_frontend_flush"/>
    <event event="0x8164" mnemonic="stall_backend_membound"/>
    <event event="0x8165" mnemonic="stall_backend_l1d"/>
    <event event="0x8167" mnemonic="stall_backend_tlb"/>
    <event event="0x8168" mnemonic="stall_backend_st"/>
    <event event="0x816a" mnemonic="stall_backend_cpubound"/>
    <event event="0x816b" mnemonic="stall_backend_busy"/>
    <event event="0x816d" mnemonic="stall_backend_rename"/>
    <event event="0x8170" mnemonic="cas_near_fail"/>
    <event event="0x8171" mnemonic="cas_near_pass"/>
    <event event="0x8172" mnemonic="cas_near_spec"/>
    <event event="0x8173" mnemonic="cas_far_spec"/>
    <event event="0x8174" mnemonic="cas_spec"/>
    <event event="0x8175" mnemonic="lse_ld_spec"/>
    <event event="0x8176" mnemonic="lse_st_spec"/>
    <event event="0x8177" mnemonic="lse_ldst_spec"/>
    <event event="0x8179" mnemonic="brnl_indnr_taken_retired"/>
    <event event="0x817a" mnemonic="bl_taken_retired"/>
    <event event="0x817b" mnemonic="brnl_taken_retired"/>
    <event event="0x817c" mnemonic="bl_ind_taken_retired"/>
    <event event="0x817d" mnemonic="brnl_ind_taken_retired"/>
    <event event="0x817e" mnemonic="bl_immed_taken_retired"/>
    <event event="0x817f" mnemonic="brnl_immed_taken_retired"/>
    <event event="0x8180" mnemonic="br_uncond_retired"/>
    <event event="0x8181" mnemonic="br_cond_retired"/>
    <event event="0x8188" mnemonic="dtlb_walk_block"/>
    <event event="0x8189" mnemonic="itlb_walk_block"/>
    <event event="0x818a" mnemonic="dtlb_walk_page"/>
    <event event="0x818b" mnemonic="itlb_walk_page"/>
    <event event="0x818d" mnemonic="bus_req_rd"/>
    <event event="0x818e" mnemonic="bus_req_wr"/>
    <event event="0x818f" mnemonic="bus_req"/>
    <event event="0x8190" mnemonic="isnp_hit_rd"/>
    <event event="0x81a4" mnemonic="dsnp_hit_hwprf"/>
    <event event="0x81b4" mnemonic="dsnp_hit"/>
    <event event="0x81bc" mnemonic="l1d_cache_refill_hwprf"/>
    <event event="0x81bd" mnemonic="l2d_cache_refill_hwprf"/>
    <event event="0x81c0" mnemonic="l1i_cache_hit_rd"/>
    <event event="0x81c1" mnemonic="l2i_cache_hit_rd"/>
    <event event="0x81d0" mnemonic="l1i_cache_hit_rd_fprfm"/>
    <event event="0x81e0" mnemonic="l1i_cache_hit_rd_fhwprf"/>
    <event event="0x81ec" mnemonic="l1d_cache_hit_rw_fhwprf"/>
    <event event="0x81ed" mnemonic="l2d_cache_hit_rw_fhwprf"/>
    <event event="0x8200" mnemonic="l1i_cache_hit"/>
    <event event="0x8206" mnemonic="l3d_cache_hit"/>
    <event event="0x8207" mnemonic="ll_cache_hit"/>
    <event event="0x8208" mnemonic="l1i_cache_hit_prfm"/>
    <event event="0x8209" mnemonic="l2i_cache_hit_prfm"/>
    <event event="0x8240" mnemonic="l1i_lfb_hit_rd"/>
    <event event="0x8244" mnemonic="l1d_lfb_hit_rd"/>
    <event event="0x8248" mnemonic="l1d_lfb_hit_wr"/>
    <event event="0x824c" mnemonic="l1d_lfb_hit_rw"/>
    <event event="0x824d" mnemonic="l2d_lfb_hit_rw"/>
    <event event="0x8250" mnemonic="l1i_lfb_hit_rd_fprfm"/>
    <event event="0x8260" mnemonic="l1i_lfb_hit_rd_fhwprf"/>
    <event event="0x826c" mnemonic="l1d_lfb_hit_rw_fhwprf"/>
    <event event="0x826d" mnemonic="l2d_lfb_hit_rw_fhwprf"/>
    <event event="0x8284" mnemonic="l1d_cache_prf"/>
    <event event="0x8285" mnemonic="l2d_cache_prf"/>
    <event event="0x8352" mnemonic="sme_fp_spec" note="Needs the SME2 unit."/>
    <event event="0x835c" mnemonic="sme_spec" note="Needs the SME2 unit."/>
    <event event="0x835d" mnemonic="se_spec"/>
    <event event="0x835e" mnemonic="sme_inst_spec"/>
    <event event="0x835f" mnemonic="se_inst_spec"/>
    <event event="0x8360" mnemonic="sme_int8_spec" note="Needs the SME2 unit."/>
    <event event="0x8362" mnemonic="sme_fp_bf16_spec" note="Needs the SME2 unit."/>
    <event event="0x8364" mnemonic="sme_int16_spec" note="Needs the SME2 unit."/>
    <event event="0x8366" mnemonic="sme_fp_hp_spec" note="Needs the SME2 unit."/>
    <event event="0x836a" mnemonic="sme_fp_sp_spec" note="Needs the SME2 unit."/>
    <event event="0x8370" mnemonic="sme_fp_addsub_spec" note="Needs the SME2 unit."/>
    <event event="0x8372" mnemonic="sme_fp_fma_spec" note="Needs the SME2 unit."/>
    <event event="0x8374" mnemonic="sme_fp_dot_spec" note="Needs the SME2 unit."/>
    <event event="0x8376" mnemonic="sme_fp_mopa_spec" note="Needs the SME2 unit."/>
    <event event="0x8378" mnemonic="sme_int_spec" note="Needs the SME2 unit."/>
    <event event="0x837a" mnemonic="sme_int_mul_spec" note="Needs the SME2 unit."/>
    <event event="0x837c" mnemonic="sme_int_dot_spec" note="Needs the SME2 unit."/>
    <event event="0x837e" mnemonic="sme_int_mopa_spec" note="Needs the SME2 unit."/>
    <event event="0x8380" mnemonic="za_active"/>
    <event event="0x8381" mnemonic="sme_pred2_not_full_spec" note="Needs the SME2 unit."/>
    <event event="0x8384" mnemonic="sme_pred2_spec" note="Needs the SME2 unit."/>
    <event event="0x8385" mnemonic="sme_pred2_empty_spec" note="Needs the SME2 unit."/>
    <event event="0x8386" mnemonic="sme_pred2_full_spec" note="Needs the SME2 unit."/>
    <event event="0x8387" mnemonic="sme_pred2_partial_spec" note="Needs the SME2 unit."/>
    <event event="0x8388" mnemonic="sme_ldst_zareg_spec" note="Needs the SME2 unit."/>
    <event event="0x8389" mnemonic="sme_ld_zareg_spec" note="Needs the SME2 unit."/>
    <event event="0x838a" mnemonic="sme_st_zareg_spec" note="Needs the SME2 unit."/>
    <event event="0x838c" mnemonic="sme_ldst_ztreg_spec" note="Needs the SME2 unit."/>
    <event event="0x838d" mnemonic="sme_ld_ztreg_spec" note="Needs the SME2 unit."/>
    <event event="0x838e" mnemonic="sme_st_ztreg_spec" note="Needs the SME2 unit."/>
    <event event="0x8390" mnemonic="sme_ldst_reg_spec" note="Needs the SME2 unit."/>
    <event event="0x8391" mnemonic="sme_ld_reg_spec" note="Needs the SME2 unit."/>
    <event event="0x8392" mnemonic="sme_st_reg_spec" note="Needs the SME2 unit."/>
    <event event="0x8394" mnemonic="sme_ldst_tile_spec" note="Needs the SME2 unit."/>
    <event event="0x8395" mnemonic="sme_ld_tile_spec" note="Needs the SME2 unit."/>
    <event event="0x8396" mnemonic="sme_st_tile_spec" note="Needs the SME2 unit."/>
    <event event="0x839a" mnemonic="sme_lut_spec" note="Needs the SME2 unit."/>
  </category>
</events>

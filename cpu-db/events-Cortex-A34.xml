<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ARMv8_Cortex_A34_cnt" count="6"/>
  <category name="Cortex-A34" counter_set="ARMv8_Cortex_A34_cnt" per_cpu="yes" supports_event_based_sampling="yes">
    <event event="0x00" mnemonic="sw_incr"/>
    <event event="0x01" mnemonic="l1i_cache_refill"/>
    <event event="0x02" mnemonic="l1i_tlb_refill"/>
    <event event="0x03" mnemonic="l1d_cache_refill"/>
    <event event="0x04" mnemonic="l1d_cache"/>
    <event event="0x05" mnemonic="l1d_tlb_refill"/>
    <event event="0x06" mnemonic="ld_retired"/>
    <event event="0x07" mnemonic="st_retired"/>
    <event event="0x08" mnemonic="inst_retired"/>
    <event event="0x09" mnemonic="exc_taken"/>
    <event event="0x0a" mnemonic="exc_return"/>
    <event event="0x0b" mnemonic="cid_write_retired"/>
    <event event="0x0c" mnemonic="pc_write_retired"/>
    <event event="0x0d" mnemonic="br_immed_retired"/>
    <event event="0x0e" mnemonic="br_return_retired"/>
    <event event="0x0f" mnemonic="unaligned_ldst_retired"/>
    <event event="0x10" mnemonic="br_mis_pred"/>
    <event counter="ARMv8_Cortex_A34_ccnt" event="0x11" mnemonic="cpu_cycles"/>
    <event event="0x12" mnemonic="br_pred"/>
    <event event="0x13" mnemonic="mem_access"/>
    <event event="0x14" mnemonic="l1i_cache"/>
    <event event="0x15" mnemonic="l1d_cache_wb"/>
    <event event="0x16" mnemonic="l2d_cache" note="The L2 cache is optional on this core; a chip without one gives no meaningful count."/>
    <event event="0x17" mnemonic="l2d_cache_refill" note="The L2 cache is optional on this core; a chip without one gives no meaningful count."/>
    <event event="0x18" mnemonic="l2d_cache_wb"/>
    <event event="0x19" mnemonic="bus_access"/>
    <event event="0x1a" mnemonic="memory_error"/>
    <event event="0x1d" mnemonic="bus_cycles"/>
    <event event="0x60" mnemonic="bus_access_rd"/>
    <event event="0x61" mnemonic="bus_access_wr"/>
    <event event="0x7a" mnemonic="br_indirect_spec"/>
    <event event="0x86" mnemonic="exc_irq"/>
    <event event="0x87" mnemonic="exc_fiq"/>
    <event event="0xc0" mnemonic="ext_mem_req"/>
    <event event="0xc1" mnemonic="ext_mem_req_nc"/>
    <event event="0xc2" mnemonic="prefetch_linefill"/>
    <event event="0xc4" mnemonic="read_alloc_enter"/>
    <event event="0xc5" mnemonic="read_alloc"/>
    <event event="0xc7" mnemonic="stall_sb_full"/>
    <event event="0xc8" mnemonic="ext_snoop"/>
    <event event="0xc9" mnemonic="br_cond"/>
    <event event="0xca" mnemonic="br_indirect_mispred"/>
    <event event="0xcb" mnemonic="br_indirect_mispred_addr"/>
    <event event="0xcc" mnemonic="br_cond_mispred"/>
    <event event="0xd0" mnemonic="l1i_cache_err"/>
    <event event="0xd1" mnemonic="l1d_cache_err"/>
    <event event="0xd2" mnemonic="tlb_err"/>
    <event event="0xe0" mnemonic="other_iq_dep_stall"/>
    <event event="0xe1" mnemonic="ic_dep_stall"/>
    <event event="0xe2" mnemonic="iutlb_dep_stall"/>
    <event event="0xe3" mnemonic="decode_dep_stall"/>
    <event event="0xe4" mnemonic="other_interlock_stall"/>
    <event event="0xe5" mnemonic="agu_dep_stall"/>
    <event event="0xe6" mnemonic="simd_dep_stall"/>
    <event event="0xe7" mnemonic="ld_dep_stall"/>
    <event event="0xe8" mnemonic="st_dep_stall"/>
  </category>
</events>

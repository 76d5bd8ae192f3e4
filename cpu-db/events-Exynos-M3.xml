<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ARMv8_Exynos_M3_cnt" count="6"/>
  <category name="Exynos-M3" counter_set="ARMv8_Exynos_M3_cnt" per_cpu="yes" supports_event_based_sampling="yes">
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
    <event counter="ARMv8_Exynos_M3_ccnt" event="0x11" mnemonic="cpu_cycles"/>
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
    <event event="0x1f" mnemonic="l1d_cache_allocate"/>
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
    <event event="0x2c" mnemonic="l3d_cache_wb"/>
    <event event="0x2d" mnemonic="l2d_tlb_refill"/>
    <event event="0x2e" mnemonic="l2i_tlb_refill"/>
    <event event="0x2f" mnemonic="l2d_tlb"/>
    <event event="0x30" mnemonic="l2i_tlb"/>
  </category>
</events>

<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ARMv7_Cortex_A5_cnt" count="2"/>
  <category name="Cortex-A5" counter_set="ARMv7_Cortex_A5_cnt" per_cpu="yes" supports_event_based_sampling="yes">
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
    <event event="0x11" mnemonic="cpu_cycles"/>
    <event event="0x12" mnemonic="br_pred"/>
    <event event="0x13" mnemonic="mem_access"/>
    <event event="0x14" mnemonic="l1i_cache"/>
    <event event="0x15" mnemonic="l1d_cache_wb"/>
    <event event="0x86" mnemonic="exc_irq"/>
    <event event="0x87" mnemonic="exc_fiq"/>
    <event event="0xc0" mnemonic="ext_mem_req"/>
    <event event="0xc1" mnemonic="ext_mem_req_nc"/>
    <event event="0xc2" mnemonic="prefetch_linefill"/>
    <event event="0xc3" mnemonic="prefetch_linefill_drop"/>
    <event event="0xc4" mnemonic="read_alloc_enter"/>
    <event event="0xc5" mnemonic="read_alloc"/>
    <event event="0xc7" mnemonic="etm_ext_out0"/>
    <event event="0xc8" mnemonic="etm_ext_out1"/>
    <event event="0xc9" mnemonic="stall_sb_full"/>
    <event counter="ARMv7_Cortex_A5_ccnt" event="0xff"/>
  </category>
</events>

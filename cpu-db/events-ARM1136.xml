<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ARM_ARM11_cnt" count="2"/>
  <category name="ARM1136" counter_set="ARM_ARM11_cnt" per_cpu="yes" supports_event_based_sampling="yes">
    <event event="0x00" mnemonic="icache_miss"/>
    <event event="0x01" mnemonic="ibuf_stall"/>
    <event event="0x02" mnemonic="ddep_stall"/>
    <event event="0x03" mnemonic="itlb_miss"/>
    <event event="0x04" mnemonic="dtlb_miss"/>
    <event event="0x05" mnemonic="br_exec"/>
    <event event="0x06" mnemonic="br_mispredict"/>
    <event event="0x07" mnemonic="instr_exec"/>
    <event event="0x09" mnemonic="dcache_access_cacheable"/>
    <event event="0x0a" mnemonic="dcache_access"/>
    <event event="0x0b" mnemonic="dcache_miss"/>
    <event event="0x0c" mnemonic="dcache_wback"/>
    <event event="0x0d" mnemonic="sw_pc_change"/>
    <event event="0x0f" mnemonic="main_tlb_miss"/>
    <event event="0x10" mnemonic="expl_d_access"/>
    <event event="0x11" mnemonic="lsu_full_stall"/>
    <event event="0x12" mnemonic="wbuf_drained"/>
    <event event="0x20" mnemonic="etmextout_0"/>
    <event event="0x21" mnemonic="etmextout_1"/>
    <event event="0x22" mnemonic="etmextout"/>
    <event counter="ARM_ARM11_ccnt" event="0xff" mnemonic="cpu_cycles"/>
  </category>
</events>

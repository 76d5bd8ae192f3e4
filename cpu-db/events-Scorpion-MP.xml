<?xml version="1.0" encoding="UTF-8"?>
<events>
  <counter_set name="ScorpionMP_cnt" count="4"/>
  <category name="Scorpion MP" counter_set="ScorpionMP_cnt" per_cpu="yes" supports_event_based_sampling="yes">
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
    <event event="0x10052" mnemonic="icache_miss"/>
    <event event="0x10053" mnemonic="icache_access"/>
    <event event="0x12012" mnemonic="dtlb_miss"/>
    <event event="0x12013" mnemonic="dtlb_access"/>
    <event event="0x12021" mnemonic="itlb_miss"/>
    <event counter="ScorpionMP_ccnt" event="0xff"/>
  </category>
</events>

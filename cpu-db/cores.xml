<?xml version="1.0" encoding="UTF-8"?>
<!-- The cores, in the schema of Arm's pmus.xml. docs/xml-files.md explains the attributes. -->
<pmus>
  <pmu core="arm1136" core_name="ARM1136" id="ARMv6_1136" counter_set="ARM_ARM11" cpuid="0x41b36" arch="armv6" pmnc_counters="2" excludes_modes="no" events="ARM1136" sysfs="armv6_1136" old_ids="ARM_ARM11@5.7..6.9" aliases="arm1136j-s arm1136jf-s"/>
  <pmu core="arm1156" core_name="ARM1156" id="ARMv6_1156" counter_set="ARM_ARM11" cpuid="0x41b56" arch="armv6" pmnc_counters="2" excludes_modes="no" events="ARM1156" old_ids="ARM_ARM11@5.7..6.9" aliases="arm1156t2-s arm1156t2f-s" note="Linux 6.12 has no driver for this core's PMU."/>
  <pmu core="arm1176" core_name="ARM1176" id="ARMv6_1176" counter_set="ARM_ARM11" cpuid="0x41b76" arch="armv6" pmnc_counters="2" excludes_modes="no" events="ARM1176" sysfs="armv6_1176" old_ids="ARM_ARM11@5.7..6.9" aliases="arm1176jzf arm1176jz-s arm1176jzf-s"/>
  <pmu core="arm11mpcore" core_name="ARM11MPCore" id="ARMv6_11mpcore" counter_set="ARM_ARM11MPCore" cpuid="0x41b02" arch="armv6" pmnc_counters="2" excludes_modes="no" events="ARM11MPCore" old_ids="ARM_ARM11MPCore@5.7..6.9" note="Linux 6.12 has no driver for this core's PMU."/>
  <pmu core="cortex-a5" core_name="Cortex-A5" id="ARMv7_Cortex_A5" cpuid="0x41c05" arch="armv7-a" pmnc_counters="2" excludes_modes="no" events="Cortex-A5" sysfs="armv7_cortex_a5" old_ids="ARM_Cortex-A5@5.7..5.17.1"/>
  <pmu core="cortex-a7" core_name="Cortex-A7" id="ARMv7_Cortex_A7" cpuid="0x41c07" arch="armv7-a" pmnc_counters="4" events="Cortex-A7" sysfs="armv7_cortex_a7" old_ids="ARM_Cortex-A7@5.9..5.17.1"/>
  <pmu core="cortex-a8" core_name="Cortex-A8" id="ARMv7_Cortex_A8" cpuid="0x41c08" arch="armv7-a" pmnc_counters="4" excludes_modes="no" events="Cortex-A8" sysfs="armv7_cortex_a8" old_ids="ARM_Cortex-A8@5.7..5.17.1"/>
  <pmu core="cortex-a9" core_name="Cortex-A9" id="ARMv7_Cortex_A9" cpuid="0x41c09" arch="armv7-a" pmnc_counters="6" excludes_modes="no" events="Cortex-A9" sysfs="armv7_cortex_a9" old_ids="ARM_Cortex-A9@5.7..5.17.1"/>
  <pmu core="cortex-a15" core_name="Cortex-A15" id="ARMv7_Cortex_A15" cpuid="0x41c0f" arch="armv7-a" pmnc_counters="6" events="Cortex-A15" sysfs="armv7_cortex_a15" old_ids="ARM_Cortex-A15@5.7..5.17.1"/>
  <pmu core="cortex-a12" core_name="Cortex-A12" id="ARMv7_Cortex_A12" counter_set="ARMv7_Cortex_A17" cpuid="0x41c0d" arch="armv7-a" pmnc_counters="6" events="Cortex-A17" sysfs="armv7_cortex_a12" old_ids="ARM_Cortex-A12@5.16..5.17.1 ARMv7_Cortex_A17@5.20..6.9"/>
  <pmu core="cortex-a17" core_name="Cortex-A17" id="ARMv7_Cortex_A17" cpuid="0x41c0e" arch="armv7-a" pmnc_counters="6" events="Cortex-A17" sysfs="armv7_cortex_a17"/>
  <pmu core="cortex-a32" core_name="Cortex-A32" id="ARMv8_Cortex_A32" cpuid="0x41d01" arch="armv8-a" pmnc_counters="6" events="Cortex-A32"/>
  <pmu core="cortex-a34" core_name="Cortex-A34" id="ARMv8_Cortex_A34" cpuid="0x41d02" arch="armv8-a" pmnc_counters="6" events="Cortex-A34" sysfs="armv8_cortex_a34"/>
  <pmu core="cortex-a35" core_name="Cortex-A35" id="ARMv8_Cortex_A35" cpuid="0x41d04" arch="armv8-a" pmnc_counters="6" events="Cortex-A35" sysfs="armv8_cortex_a35"/>
  <pmu core="cortex-a53" core_name="Cortex-A53" id="ARMv8_Cortex_A53" cpuid="0x41d03" arch="armv8-a" pmnc_counters="6" events="Cortex-A53" sysfs="armv8_cortex_a53" old_ids="ARM_Cortex-A53@5.13..5.21.1"/>
  <pmu core="cortex-a55" core_name="Cortex-A55" id="ARMv8_Cortex_A55" cpuid="0x41d05" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A55" sysfs="armv8_cortex_a55"/>
  <pmu core="cortex-a57" core_name="Cortex-A57" id="ARMv8_Cortex_A57" cpuid="0x41d07" arch="armv8-a" pmnc_counters="6" events="Cortex-A57" sysfs="armv8_cortex_a57" old_ids="ARM_Cortex-A57@5.13..5.21.1"/>
  <pmu core="cortex-a72" core_name="Cortex-A72" id="ARMv8_Cortex_A72" cpuid="0x41d08" arch="armv8-a" pmnc_counters="6" events="Cortex-A72" sysfs="armv8_cortex_a72" old_ids="ARM_Cortex-A72@5.20.2..5.21.1 ARM_Cortex_A72@5.20.2..5.21.1"/>
  <pmu core="cortex-a73" core_name="Cortex-A73" id="ARMv8_Cortex_A73" cpuid="0x41d09" arch="armv8-a" pmnc_counters="6" events="Cortex-A73" sysfs="armv8_cortex_a73"/>
  <pmu core="cortex-a75" core_name="Cortex-A75" id="ARMv8_Cortex_A75" cpuid="0x41d0a" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A75" sysfs="armv8_cortex_a75"/>
  <pmu core="cortex-a76" core_name="Cortex-A76" id="ARMv8_Cortex_A76" cpuid="0x41d0b" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A76" sysfs="armv8_cortex_a76"/>
  <pmu core="cortex-a77" core_name="Cortex-A77" id="ARMv8_Cortex_A77" cpuid="0x41d0d" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A77" sysfs="armv8_cortex_a77"/>
  <pmu core="cortex-a78" core_name="Cortex-A78" id="ARMv8_Cortex_A78" cpuid="0x41d41" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A78" sysfs="armv8_cortex_a78"/>
  <pmu core="cortex-a65ae" core_name="Cortex-A65AE" id="ARMv8_Cortex_A65AE" cpuid="0x41d43" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A65" sysfs="armv8_cortex_a65"/>
  <pmu core="cortex-a65" core_name="Cortex-A65" id="ARMv8_Cortex_A65" counter_set="ARMv8_Cortex_A65AE" cpuid="0x41d06" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A65" sysfs="armv8_cortex_a65"/>
  <pmu core="cortex-a76ae" core_name="Cortex-A76AE" id="ARMv8_Cortex_A76AE" counter_set="ARMv8_Cortex_A76" cpuid="0x41d0e" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A76" sysfs="armv8_cortex_a76"/>
  <pmu core="cortex-a78ae" core_name="Cortex-A78AE" id="ARMv8_Cortex_A78AE" counter_set="ARMv8_Cortex_A78" cpuid="0x41d42" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A78" sysfs="armv8_cortex_a78"/>
  <pmu core="cortex-a78c" core_name="Cortex-A78C" id="ARMv8_Cortex_A78C" counter_set="ARMv8_Cortex_A78" cpuid="0x41d4b" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A78" sysfs="armv8_cortex_a78"/>
  <pmu core="neoverse-e1" core_name="Neoverse E1" id="ARMv8_Neoverse_E1" cpuid="0x41d4a" arch="armv8.2-a" pmnc_counters="6" events="Neoverse-E1" sysfs="armv8_neoverse_e1"/>
  <pmu core="neoverse-n1" core_name="Neoverse N1" id="ARMv8_Neoverse_N1" cpuid="0x41d0c" arch="armv8.2-a" pmnc_counters="6" events="Neoverse-N1" sysfs="armv8_neoverse_n1"/>
  <pmu core="neoverse-n2" core_name="Neoverse N2" id="ARMv8_Neoverse_N2" cpuid="0x41d49 0x6dd49" arch="armv9-a" pmnc_counters="6" events="Neoverse-N2" sysfs="armv9_neoverse_n2"/>
  <pmu core="neoverse-n3" core_name="Neoverse N3" id="ARMv9_Neoverse_N3" cpuid="0x41d8e" arch="armv9.2-a" pmnc_counters="6" events="Neoverse-N3" sysfs="armv9_neoverse_n3"/>
  <pmu core="neoverse-v1" core_name="Neoverse V1" id="ARMv8_Neoverse_V1" cpuid="0x41d40" arch="armv8.4-a" pmnc_counters="6" events="Neoverse-V1" sysfs="armv8_neoverse_v1"/>
  <pmu core="neoverse-v2" core_name="Neoverse V2" id="ARMv9_Neoverse_V2" cpuid="0x41d4f" arch="armv9-a" pmnc_counters="6" events="Neoverse-V2" sysfs="armv8_neoverse_v2"/>
  <pmu core="neoverse-v3" core_name="Neoverse V3" id="ARMv9_Neoverse_V3" cpuid="0x41d84" arch="armv9.2-a" pmnc_counters="6" events="Neoverse-V3" sysfs="armv8_neoverse_v3"/>
  <pmu core="neoverse-v3ae" core_name="Neoverse V3AE" id="ARMv9_Neoverse_V3AE" counter_set="ARMv9_Neoverse_V3" cpuid="0x41d83" arch="armv9.2-a" pmnc_counters="6" events="Neoverse-V3" sysfs="armv8_neoverse_v3ae"/>
  <pmu core="cortex-x1" core_name="Cortex-X1" id="ARMv8_Cortex_X1" cpuid="0x41d44" arch="armv8.2-a" pmnc_counters="6" events="Cortex-X1" sysfs="armv8_cortex_x1"/>
  <pmu core="cortex-x1c" core_name="Cortex-X1C" id="ARMv8_Cortex_X1C" counter_set="ARMv8_Cortex_X1" cpuid="0x41d4c" arch="armv8.2-a" pmnc_counters="6" events="Cortex-X1" sysfs="armv8_cortex_x1"/>
  <pmu core="cortex-x2" core_name="Cortex-X2" id="ARMv8_Cortex_X2" cpuid="0x41d48" arch="armv9-a" pmnc_counters="6" events="Cortex-X2" sysfs="armv9_cortex_x2"/>
  <pmu core="cortex-a510" core_name="Cortex-A510" id="ARMv8_Cortex_A510" cpuid="0x41d46" arch="armv9-a" pmnc_counters="6" events="Cortex-A510" sysfs="armv9_cortex_a510"/>
  <pmu core="cortex-a520" core_name="Cortex-A520" id="ARMv9_Cortex_A520" cpuid="0x41d80" arch="armv9.2-a" pmnc_counters="6" events="Cortex-A520" sysfs="armv9_cortex_a520"/>
  <pmu core="cortex-a520ae" core_name="Cortex-A520AE" id="ARMv9_Cortex_A520AE" counter_set="ARMv9_Cortex_A520" cpuid="0x41d88" arch="armv9.2-a" pmnc_counters="6" events="Cortex-A520" sysfs="armv9_cortex_a520ae"/>
  <pmu core="cortex-a710" core_name="Cortex-A710" id="ARMv8_Cortex_A710" cpuid="0x41d47" arch="armv9-a" pmnc_counters="6" events="Cortex-A710" sysfs="armv9_cortex_a710"/>
  <pmu core="cortex-x3" core_name="Cortex-X3" id="ARMv9_Cortex_X3" cpuid="0x41d4e" arch="armv9-a" pmnc_counters="6" events="Cortex-X3" sysfs="armv9_cortex_x3"/>
  <pmu core="cortex-a715" core_name="Cortex-A715" id="ARMv9_Cortex_A715" cpuid="0x41d4d" arch="armv9-a" pmnc_counters="6" events="Cortex-A715" sysfs="armv9_cortex_a715"/>
  <pmu core="cortex-a720" core_name="Cortex-A720" id="ARMv9_Cortex_A720" cpuid="0x41d81" arch="armv9.2-a" pmnc_counters="6" events="Cortex-A720" sysfs="armv9_cortex_a720"/>
  <pmu core="cortex-a720ae" core_name="Cortex-A720AE" id="ARMv9_Cortex_A720AE" counter_set="ARMv9_Cortex_A720" cpuid="0x41d89" arch="armv9.2-a" pmnc_counters="6" events="Cortex-A720" sysfs="armv9_cortex_a720ae"/>
  <pmu core="cortex-x4" core_name="Cortex-X4" id="ARMv9_Cortex_X4" cpuid="0x41d82" arch="armv9.2-a" pmnc_counters="6" events="Cortex-X4" sysfs="armv9_cortex_x4"/>
  <pmu core="cortex-x925" core_name="Cortex-X925" id="ARMv9_Cortex_X925" cpuid="0x41d85" arch="armv9.2-a" pmnc_counters="6" events="Cortex-X925" sysfs="armv9_cortex_x925"/>
  <pmu core="cortex-a725" core_name="Cortex-A725" id="ARMv9_Cortex_A725" cpuid="0x41d87" arch="armv9.2-a" pmnc_counters="6" events="Cortex-A725" sysfs="armv9_cortex_a725"/>
  <pmu core="scorpion" core_name="Scorpion" id="ARMv7_Scorpion" counter_set="Scorpion" cpuid="0x5100f" arch="armv7-a" pmnc_counters="4" excludes_modes="no" events="Scorpion" sysfs="armv7_scorpion" old_ids="Scorpion@5.7..6.9"/>
  <pmu core="scorpion-mp" core_name="Scorpion MP" id="ARMv7_Scorpion_MP" counter_set="ScorpionMP" cpuid="0x5102d" arch="armv7-a" pmnc_counters="4" excludes_modes="no" events="Scorpion-MP" sysfs="armv7_scorpion_mp" old_ids="ScorpionMP@5.7..6.9"/>
  <pmu core="krait" core_name="Krait" id="ARMv7_Krait" counter_set="Krait" cpuid="0x51049 0x5104d 0x5106f" arch="armv7-a" pmnc_counters="4" events="Krait" sysfs="armv7_krait" old_ids="Krait@5.9..6.9"/>
  <pmu core="kryo-silver" core_name="Kryo Silver" id="ARMv8_Kryo_Silver" counter_set="Other" cpuid="0x51201 0x51211" arch="armv8-a" pmnc_counters="6" events="ARMv8" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <pmu core="kryo-gold" core_name="Kryo Gold" id="ARMv8_Kryo_Gold" counter_set="Other" cpuid="0x51205" arch="armv8-a" pmnc_counters="6" events="ARMv8" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <pmu core="kryo-2xx-silver" core_name="Kryo 250/260/280 Silver" id="ARMv8_Kryo_2x0_Silver" counter_set="ARMv8_Cortex_A53" cpuid="0x51801" arch="armv8-a" pmnc_counters="6" events="Cortex-A53"/>
  <pmu core="kryo-3xx-silver" core_name="Kryo 360/385 Silver" id="ARMv8_Kryo_3x0_Silver" counter_set="ARMv8_Cortex_A55" cpuid="0x51803" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A55"/>
  <pmu core="kryo-4xx-silver" core_name="Kryo 460/485/495/585 Silver" id="ARMv8_Kryo_4x0_Silver" counter_set="ARMv8_Cortex_A55" cpuid="0x51805" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A55"/>
  <pmu core="kryo-2xx-gold" core_name="Kryo 260/280 Gold" id="ARMv8_Kryo_2x0_Gold" counter_set="ARMv8_Cortex_A73" cpuid="0x51800" arch="armv8-a" pmnc_counters="6" events="Cortex-A73"/>
  <pmu core="kryo-3xx-gold" core_name="Kryo 360/385 Gold" id="ARMv8_Kryo_3x0_Gold" counter_set="ARMv8_Cortex_A75" cpuid="0x51802" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A75"/>
  <pmu core="kryo-4xx-gold" core_name="Kryo 460/485/495 Gold" id="ARMv8_Kryo_4x0_Gold" counter_set="ARMv8_Cortex_A76" cpuid="0x51804" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A76"/>
  <pmu core="exynos-m1" core_name="Exynos-M1/M2" id="ARMv8_Exynos_M1" cpuid="0x53001" arch="armv8-a" pmnc_counters="6" events="Exynos-M1"/>
  <pmu core="exynos-m3" core_name="Exynos-M3" id="ARMv8_Exynos_M3" cpuid="0x53002" arch="armv8-a" pmnc_counters="6" events="Exynos-M3"/>
  <pmu core="exynos-m4" core_name="Exynos-M4" id="ARMv8_Exynos_M4" counter_set="Other" cpuid="0x53003" arch="armv8.2-a" pmnc_counters="6" events="ARMv8" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <pmu core="exynos-m5" core_name="Exynos-M5" id="ARMv8_Exynos_M5" counter_set="Other" cpuid="0x53004" arch="armv8.2-a" pmnc_counters="6" events="ARMv8" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <pmu core="thunderx" core_name="ThunderX" id="ARMv8_Cavium_Thunder" cpuid="0x430a0 0x430a1 0x430a2 0x430a3" arch="armv8-a" pmnc_counters="6" events="ThunderX" sysfs="armv8_cavium_thunder" aliases="thunder"/>
  <pmu core="emag" core_name="eMAG" id="ARMv8_Ampere_eMAG" cpuid="0x50000" arch="armv8-a" pmnc_counters="6" events="eMAG" old_ids="ARMv8_eMAG@6.9"/>
  <pmu core="denver" core_name="Denver" id="ARMv8_NVIDIA_Denver" counter_set="Other" cpuid="0x4e000" arch="armv8-a" pmnc_counters="6" events="ARMv8" sysfs="armv8_nvidia_denver" aliases="tegra132-denver" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <pmu core="c1-nano" core_name="C1-Nano" id="armv9_c1_nano" counter_set="ARMv9_C1_Nano" cpuid="0x41d8a" arch="armv9.3-a" pmnc_counters="6" events="C1-Nano" sysfs="armv8_c1_nano armv9_c1_nano" note="Some chips have more than 6 counters; a probe file gives the number."/>
  <pmu core="c1-pro" core_name="C1-Pro" id="armv9_c1_pro" counter_set="ARMv9_C1_Pro" cpuid="0x41d8b" arch="armv9.3-a" pmnc_counters="6" events="C1-Pro" sysfs="armv8_c1_pro armv9_c1_pro" note="Some chips have more than 6 counters; a probe file gives the number."/>
  <pmu core="c1-premium" core_name="C1-Premium" id="armv9_c1_premium" counter_set="ARMv9_C1_Premium" cpuid="0x41d90" arch="armv9.3-a" pmnc_counters="6" events="C1-Premium" sysfs="armv8_c1_premium armv9_c1_premium" note="Some chips have more than 6 counters; a probe file gives the number."/>
  <pmu core="c1-ultra" core_name="C1-Ultra" id="armv9_c1_ultra" counter_set="ARMv9_C1_Ultra" cpuid="0x41d8c" arch="armv9.3-a" pmnc_counters="6" events="C1-Ultra" sysfs="armv8_c1_ultra armv9_c1_ultra" note="Some chips have more than 6 counters; a probe file gives the number."/>
  <pmu core="kirin-980" core_name="Kirin 980" id="ARMv8_Kirin_980" counter_set="ARMv8_Cortex_A76" cpuid="0x48d40" arch="armv8.2-a" pmnc_counters="6" events="Cortex-A76"/>
  <pmu core="cortex-a320" core_name="Cortex-A320" id="Other" cpuid="0x41d8f" arch="armv9.2-a" pmnc_counters="6" events="ARMv8" sysfs="armv9_cortex_a320" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <pmu core="denver2" core_name="Denver 2" id="Other" cpuid="0x4e003" arch="armv8-a" pmnc_counters="6" events="ARMv8" sysfs="armv8_nvidia_denver" aliases="tegra186-denver" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <pmu core="carmel" core_name="Carmel" id="Other" cpuid="0x4e004" arch="armv8.2-a" pmnc_counters="6" events="ARMv8" sysfs="armv8_nvidia_carmel" aliases="tegra194-carmel" note="No list of this core's events is published: these are ARMv8's common ones, and a probe file shows which it has."/>
  <!-- Stand-ins for CPUs that are not listed above. -->
  <pmu core="armv8-generic" core_name="Other Arm core" id="Other" arch="armv8-a" pmnc_counters="6" events="ARMv8" aliases="armv8 pmuv3 armv8_pmuv3"/>
  <pmu core="generic" core_name="Other CPU" id="Perf_Hardware" pmnc_counters="4" events="Perf-Hardware" aliases="perf pc x86 x86_64"/>
</pmus>

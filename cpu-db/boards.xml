<?xml version="1.0" encoding="UTF-8"?>
<!-- Boards as the device trees of mainline Linux 6.12 describe them. -->
<boards>
  <pitfall id="debug-clock" text="The PMU runs on the debug subsystem's clock. Mainline kernels turn that on; with a vendor kernel the counters may stay at zero."/>
  <pitfall id="no-pmu-irq" text="The PMU's overflow interrupt is not wired. Counting works, but samples can only come from the timer."/>
  <pitfall id="no-pmu-node-in-linux-6.12" text="The device tree of mainline Linux 6.12 has no pmu node, so that kernel offers no hardware counters. Vendor kernels may differ."/>
  <pitfall id="secure-reg-access" text="Booted in secure state, the PMU may not count unless its device tree node has secure-reg-access or the boot code sets SDER."/>
  <pitfall id="pmu-on-cpu0-only" text="The device tree declares one PMU interrupt, so hardware counters cover CPU 0 only. Pin the program there with taskset."/>
  <board id="beaglebone-black" name="BeagleBone Black" soc="AM335x" cores="cortex-a8:1" compatible="ti,am335x-bone-black" aliases="beaglebone bbb am3358" pitfalls="debug-clock"/>
  <board id="beagleboard-xm" name="BeagleBoard-xM" soc="DM3730" cores="cortex-a8:1" compatible="ti,omap3-beagle-xm" aliases="beagleboard omap3" pitfalls="debug-clock"/>
  <board id="beaglebone-ai" name="BeagleBone AI" soc="AM5729" cores="cortex-a15:2" compatible="beagle,am5729-beagleboneai"/>
  <board id="beaglebone-ai-64" name="BeagleBone AI-64" soc="TDA4VM" cores="cortex-a72:2" compatible="beagle,j721e-beagleboneai64"/>
  <board id="beagleplay" name="BeaglePlay" soc="AM625" cores="cortex-a53:4" compatible="beagle,am625-beagleplay" aliases="am62x"/>
  <board id="pandaboard" name="PandaBoard" soc="OMAP4430" cores="cortex-a9:2" compatible="ti,omap4-panda" aliases="omap4" interrupts="no" pitfalls="debug-clock no-pmu-irq"/>
  <board id="pandaboard-es" name="PandaBoard ES" soc="OMAP4460" cores="cortex-a9:2" compatible="ti,omap4-panda-es" pitfalls="debug-clock"/>
  <board id="raspberry-pi-1-model-b" name="Raspberry Pi 1 Model B" soc="BCM2835" cores="arm1176:1" compatible="raspberrypi,model-b" aliases="raspberry-pi-1 rpi1 pi1" interrupts="no" pitfalls="no-pmu-irq"/>
  <board id="raspberry-pi-zero" name="Raspberry Pi Zero" soc="BCM2835" cores="arm1176:1" compatible="raspberrypi,model-zero" aliases="raspberry-pi-zero-w rpi-zero rpi0 pi-zero" interrupts="no" pitfalls="no-pmu-irq"/>
  <board id="raspberry-pi-2-model-b-v1-1" name="Raspberry Pi 2 Model B v1.1" soc="BCM2836" cores="cortex-a7:4" compatible="raspberrypi,2-model-b" aliases="raspberry-pi-2 raspberry-pi-2-model-b rpi2 pi2">
    <pitfall text="Version 1.2 of this board has Cortex-A53 cores: use raspberry-pi-3 for it."/>
  </board>
  <board id="raspberry-pi-3-model-b" name="Raspberry Pi 3 Model B" soc="BCM2837" cores="cortex-a53:4" compatible="raspberrypi,3-model-b" aliases="raspberry-pi-3 raspberry-pi-3b rpi3 pi3"/>
  <board id="raspberry-pi-zero-2-w" name="Raspberry Pi Zero 2 W" soc="BCM2710A1" cores="cortex-a53:4" compatible="raspberrypi,model-zero-2-w" aliases="raspberry-pi-zero-2 rpi-zero-2 pi-zero-2"/>
  <board id="raspberry-pi-4-model-b" name="Raspberry Pi 4 Model B" soc="BCM2711" cores="cortex-a72:4" compatible="raspberrypi,4-model-b" aliases="raspberry-pi-4 raspberry-pi-4b rpi4 pi4">
    <pitfall text="A 32-bit kernel needs CONFIG_ARM_PMUV3, or an ARMv7 compatible string in the pmu node."/>
  </board>
  <board id="raspberry-pi-5" name="Raspberry Pi 5" soc="BCM2712" cores="cortex-a76:4" compatible="raspberrypi,5-model-b" aliases="rpi5 pi5" pitfalls="no-pmu-node-in-linux-6.12"/>
  <board id="jetson-tk1" name="Jetson TK1" soc="Tegra124" cores="cortex-a15:4" compatible="nvidia,jetson-tk1"/>
  <board id="jetson-tx1" name="Jetson TX1" soc="Tegra210" cores="cortex-a57:4" compatible="nvidia,p2371-2180"/>
  <board id="jetson-nano" name="Jetson Nano" soc="Tegra210" cores="cortex-a57:4" compatible="nvidia,p3450-0000"/>
  <board id="jetson-tx2" name="Jetson TX2" soc="Tegra186" cores="denver2:2 cortex-a57:4" compatible="nvidia,p2771-0000">
    <pitfall text="The Denver and Cortex-A57 cores have separate PMUs; these files count on both."/>
  </board>
  <board id="jetson-agx-xavier" name="Jetson AGX Xavier" soc="Tegra194" cores="carmel:8" compatible="nvidia,p2972-0000" aliases="jetson-xavier xavier"/>
  <board id="jetson-agx-orin-developer-kit" name="Jetson AGX Orin Developer Kit" soc="Tegra234" cores="cortex-a78ae:12" compatible="nvidia,p3737-0000+p3701-0000" aliases="jetson-agx-orin jetson-orin orin"/>
  <board id="imx6quad-sabre-sd" name="i.MX 6Quad SABRE-SD" soc="i.MX6Q" cores="cortex-a9:4" compatible="fsl,imx6q-sabresd" aliases="imx6 imx6quad" pitfalls="secure-reg-access pmu-on-cpu0-only">
    <pitfall text="NXP's errata say that events 0x0b, 0x68 (instructions) and 0x74 miscount, and that overflows can be missed."/>
  </board>
  <board id="imx6ull-evk" name="i.MX 6ULL EVK" soc="i.MX6ULL" cores="cortex-a7:1" compatible="fsl,imx6ull-14x14-evk"/>
  <board id="imx7dual-sabre" name="i.MX 7Dual SABRE" soc="i.MX7D" cores="cortex-a7:2" compatible="fsl,imx7d-sdb" aliases="imx7 imx7dual" pitfalls="pmu-on-cpu0-only"/>
  <board id="imx8m-quad-evk" name="i.MX 8M Quad EVK" soc="i.MX8MQ" cores="cortex-a53:4" compatible="fsl,imx8mq-evk"/>
  <board id="imx8m-mini-evk" name="i.MX 8M Mini EVK" soc="i.MX8MM" cores="cortex-a53:4" compatible="fsl,imx8mm-evk"/>
  <board id="imx8m-plus-evk" name="i.MX 8M Plus EVK" soc="i.MX8MP" cores="cortex-a53:4" compatible="fsl,imx8mp-evk"/>
  <board id="imx93-evk" name="i.MX 93 EVK" soc="i.MX93" cores="cortex-a55:2" compatible="fsl,imx93-11x11-evk"/>
  <board id="stm32mp157c-dk2" name="STM32MP157C-DK2" soc="STM32MP157" cores="cortex-a7:2" compatible="st,stm32mp157c-dk2" aliases="stm32mp1"/>
  <board id="stm32mp257f-ev1" name="STM32MP257F-EV1" soc="STM32MP257" cores="cortex-a35:2" compatible="st,stm32mp257f-ev1" aliases="stm32mp2"/>
  <board id="tinker-board" name="Tinker Board" soc="RK3288" cores="cortex-a12:4" compatible="asus,rk3288-tinker"/>
  <board id="rockpro64" name="RockPro64" soc="RK3399" cores="cortex-a53:4 cortex-a72:2" compatible="pine64,rockpro64-v2.1"/>
  <board id="rock-3a" name="ROCK 3A" soc="RK3568" cores="cortex-a55:4" compatible="radxa,rock3a"/>
  <board id="rock-5b" name="ROCK 5B" soc="RK3588" cores="cortex-a55:4 cortex-a76:4" compatible="radxa,rock-5b" aliases="rk3588s"/>
  <board id="zedboard" name="ZedBoard" soc="Zynq-7000" cores="cortex-a9:2" compatible="avnet,zynq-zed" aliases="zynq"/>
  <board id="zcu102" name="ZCU102" soc="Zynq UltraScale+" cores="cortex-a53:4" compatible="xlnx,zynqmp-zcu102-rev1.0" aliases="zynqmp"/>
  <board id="odroid-xu4" name="ODROID-XU4" soc="Exynos 5422" cores="cortex-a7:4 cortex-a15:4" compatible="hardkernel,odroid-xu4"/>
  <board id="odroid-n2" name="ODROID-N2" soc="S922X" cores="cortex-a53:2 cortex-a73:4" compatible="hardkernel,odroid-n2" pitfalls="no-pmu-node-in-linux-6.12"/>
  <board id="pine-a64" name="Pine A64" soc="Allwinner A64" cores="cortex-a53:4" compatible="pine64,pine64" aliases="a64"/>
  <board id="sama5d3-xplained" name="SAMA5D3 Xplained" soc="SAMA5D3" cores="cortex-a5:1" compatible="atmel,sama5d3-xplained"/>
  <board id="juno-r0" name="Juno r0" soc="Juno" cores="cortex-a57:2 cortex-a53:4" compatible="arm,juno"/>
</boards>

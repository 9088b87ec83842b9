<?xml version="1.0" encoding="UTF-8"?>
<!--
  The multiply-adds that one compute unit completes in a clock, under each benchmark's id.
  "versions" are compute capabilities for NVIDIA, and instruction sets for a CPU, which takes the
  highest rate among those that it has. An architecture that is not here gets no claim.
-->
<architectures>
  <source id="cuda-samples" title="NVIDIA's CUDA samples: cores in a multiprocessor"
          url="https://github.com/NVIDIA/cuda-samples/blob/master/Common/helper_cuda.h"/>
  <source id="flops-per-cycle" title="FLOPs per cycle for Sandy Bridge, Haswell and others"
          url="https://stackoverflow.com/questions/15655835"/>

  <architecture name="Kepler" family="nvidia" versions="3.0 3.2 3.5 3.7" fp32="192" source="cuda-samples"/>
  <architecture name="Maxwell" family="nvidia" versions="5.0 5.2 5.3" fp32="128" source="cuda-samples"/>
  <architecture name="Pascal GP100" family="nvidia" versions="6.0" fp32="64" source="cuda-samples"/>
  <architecture name="Pascal" family="nvidia" versions="6.1 6.2" fp32="128" source="cuda-samples"/>
  <architecture name="Volta" family="nvidia" versions="7.0 7.2" fp32="64" source="cuda-samples"/>
  <architecture name="Turing" family="nvidia" versions="7.5" fp32="64" source="cuda-samples"/>
  <architecture name="Ampere GA100" family="nvidia" versions="8.0" fp32="64" source="cuda-samples"/>
  <architecture name="Ampere" family="nvidia" versions="8.6 8.7" fp32="128" source="cuda-samples"/>
  <architecture name="Ada" family="nvidia" versions="8.9" fp32="128" source="cuda-samples"/>
  <architecture name="Hopper" family="nvidia" versions="9.0" fp32="128" source="cuda-samples"/>

  <!-- A multiply and an add of 4 or of 8 lanes in each clock, then two fused ones of 8. -->
  <architecture name="x86 with SSE2" family="cpu" versions="sse2" fp32="4" source="flops-per-cycle"/>
  <architecture name="x86 with AVX" family="cpu" versions="avx" fp32="8" source="flops-per-cycle"/>
  <architecture name="x86 with AVX2" family="cpu" versions="avx2" fp32="16" source="flops-per-cycle"/>
</architectures>

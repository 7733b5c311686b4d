//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

// useAVX512 is read by the assembly, which has a body for each width.
var vectorized, useAVX512 = Processor()

// Processor reports whether this one can run the generated assembly, and whether it can run the wider bodies.
func Processor() (avx2, avx512 bool) {
	return cpu.X86.HasAVX2 && cpu.X86.HasFMA, cpu.X86.HasAVX512F && cpu.X86.HasAVX512DQ && cpu.X86.HasAVX512VL
}

//go:build !purego

package degree

import "github.com/fzl-lang/fzl/internal/kernel"

// useAVX512 is read by the assembly, which has a body for each width.
var vectorized, useAVX512 = kernel.Processor()

//go:build !amd64 || purego

package kernel

const vectorized = false

// Without assembly, these names only have to exist.
var (
	addVector          = addPlain
	subVector          = subPlain
	absVector          = absPlain
	dotVector          = dotPlain
	mulVector          = mulPlain
	divVector          = divPlain
	minVector          = minPlain
	maxVector          = maxPlain
	mulAddVector       = mulAddPlain
	addScaledVector    = addScaledPlain
	addInverseVector   = addInversePlain
	affineVector       = affinePlain
	cubicAboveVector   = cubicAbovePlain
	expVector          = expPlain
	logVector          = logPlain
	finiteVector       = finitePlain
	chooseVector       = choosePlain
	combineVector      = combinePlain
	andNotVector       = andNotPlain
	countWithinVector  = countWithinPlain
	sumSupersetsVector = sumSupersetsPlain
)

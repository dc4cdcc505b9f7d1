// Non-linear least squares by OpenCV's Levenberg-Marquardt solver, for models that have no derivatives of their own.
#pragma once

#include <functional>
#include <vector>

namespace tintwarp {

using Numbers = std::vector<double>;

struct Search {
	// Slopes are taken over this, so it must move the residuals by much more than a float's rounding.
	double step;
	double tolerance = step / 50; // it stops once no parameter moves by this much
	int mostIterations = 20;
	bool central = false; // slopes are taken both ways, which costs twice as much and suits a curved model
};

// For the colour controls, where a change of 1 is a large one.
inline constexpr Search colorSearch = {2e-3, 1e-5, 40, true};

// Returns the parameters near `start` that minimise the sum of the squares of `residuals`, which must always give as
// many. An exception from it passes through.
Numbers leastSquares(const Numbers &start, Search search, const std::function<Numbers(const Numbers &)> &residuals);

// The middle of the sizes of some numbers; 0 if there are none.
double medianSize(Numbers numbers);

// What to multiply each residual by in the next round of a fit, so that outliers count for little. These are Cauchy's
// weights, on a scale that follows the residuals' own spread down to `leastScale`.
Numbers robustWeights(const Numbers &residuals, double leastScale);

} // namespace tintwarp

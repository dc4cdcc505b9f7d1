#include "plugin/solvers/least_squares.h"

#include <opencv2/calib3d.hpp>

#include <algorithm>

namespace tintwarp {

namespace {

class FiniteDifferences : public cv::LMSolver::Callback {
public:
	FiniteDifferences(Search chosen, std::function<Numbers(const Numbers &)> function)
		: search(chosen), residuals(std::move(function))
	{
	}

	bool compute(cv::InputArray parameters, cv::OutputArray errors, cv::OutputArray jacobian) const override
	{
		const Numbers at = parameters.getMat();
		const cv::Mat here(residuals(at), true);
		here.copyTo(errors);
		if (!jacobian.needed())
			return true;
		jacobian.create(here.rows, int(at.size()), CV_64F);
		for (size_t i = 0; i < at.size(); i++) {
			const auto moved = [&](double step) {
				Numbers trial = at;
				trial[i] += step;
				return cv::Mat(residuals(trial), true);
			};
			const cv::Mat behind = search.central ? moved(-search.step) : here;
			const cv::Mat slope = (moved(search.step) - behind) / (search.step * (search.central ? 2 : 1));
			slope.copyTo(jacobian.getMat().col(int(i)));
		}
		return true;
	}

private:
	Search search;
	std::function<Numbers(const Numbers &)> residuals;
};

} // namespace

Numbers leastSquares(const Numbers &start, Search search, const std::function<Numbers(const Numbers &)> &residuals)
{
	cv::Mat parameters(start, true);
	cv::LMSolver::create(cv::makePtr<FiniteDifferences>(search, residuals), search.mostIterations, search.tolerance)
		->run(parameters);
	return parameters;
}

double medianSize(Numbers numbers)
{
	if (numbers.empty())
		return 0;
	const auto middle = numbers.begin() + std::ssize(numbers) / 2;
	std::ranges::nth_element(numbers, middle, {}, [](double number) { return std::abs(number); });
	return std::abs(*middle);
}

Numbers robustWeights(const Numbers &residuals, double leastScale)
{
	// For normal errors this many medians are 2.4 standard deviations, which keeps 95% of a plain fit's efficiency.
	constexpr double mediansInScale = 3.5;
	const double scale = std::max(mediansInScale * medianSize(residuals), leastScale);
	Numbers weights;
	for (const double residual : residuals)
		weights.push_back(1 / std::hypot(1, residual / scale));
	return weights;
}

} // namespace tintwarp

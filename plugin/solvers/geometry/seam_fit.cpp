#include "plugin/solvers/geometry/seam_fit.h"

#include "plugin/settings/seam_text.h"

#include <algorithm>

namespace tintwarp::geometry {

namespace {

constexpr int reweightings = 4;

Numbers inDeviations(Numbers misses, const SeamMatches &matches)
{
	for (size_t i = 0; i < matches.size(); i++)
		misses[i] /= matches[i].deviation;
	return misses;
}

// What to multiply each miss by. Where the misses are larger than the matches' deviations, as with parallax, all count
// for less against what is expected of a camera.
Numbers weightsFor(const Numbers &misses, const SeamMatches &matches)
{
	constexpr double deviationsInMedian = 1.4826;
	const Numbers scaled = inDeviations(misses, matches);
	Numbers weights = inDeviations(robustWeights(scaled, 2), matches);
	const double excess = std::max(deviationsInMedian * medianSize(scaled), 1.);
	for (double &weight : weights)
		weight /= excess;
	return weights;
}

// How many cycles a term makes round the seam. That in z is an even push outwards, which makes none.
int cyclesOf(int term)
{
	const int power = term % 2 == 1 ? (term + 1) / 2 : -term / 2;
	return std::abs(power - 1);
}

// Terms of up to two cycles are the lenses' scales, centres, angles and oval shapes. Those hold all the way round, so
// they are left free, and carry the fit across a blank sky.
bool isLensTerm(int term)
{
	return cyclesOf(term) <= 2;
}
constexpr double lensTermDegrees = 0.1;

// The standard deviation expected of each further term, relative to the others. Parallax is mostly broad.
double expectedSize(int term)
{
	return 1 / (1 + std::pow(cyclesOf(term), 2) / 12);
}

} // namespace

Numbers missesOf(const Camera &camera, const SeamMatches &matches)
{
	Numbers misses;
	for (const SeamMatch &match : matches) {
		const Vec3 ray = unproject(camera, match.front).unchecked;
		misses.push_back(dot(project(camera, ray, 1).unchecked.pixel - match.back, match.gauge));
	}
	return misses;
}

SourceSettings fitLenses(const DualPicture &picture, SourceSettings source, Vec2 rimCentre, const SeamMatches &matches)
{
	// The standard deviations expected of a camera: degrees between its lenses' fields of view, and per cent
	// between a rim's centre and its lens's. The last holds, at their start, angles that the matches say nothing
	// of.
	constexpr double fovDifference = 2, centreOffset = 0.3, anyChange = 10;

	source.seam.clear();
	auto &[front, back] = source.halves;
	const std::array fields = {&front.fov, &back.fov, &back.yaw, &back.pitch, &back.roll, &back.x, &back.y};
	Numbers start;
	for (const float *field : fields)
		start.push_back(*field);
	const auto missesWith = [&](const Numbers &values) {
		for (size_t i = 0; i < fields.size(); i++)
			*fields[i] = float(values[i]);
		return missesOf(picture.camera(source), matches);
	};

	Numbers values = start, misses = missesWith(values);
	for (int round = 0; round < reweightings; round++) {
		const Numbers weights = weightsFor(misses, matches);
		values = leastSquares(values, {0.01}, [&](const Numbers &tried) {
			Numbers residuals = missesWith(tried);
			std::ranges::transform(residuals, weights, residuals.begin(), std::multiplies());
			residuals.push_back((source.halves[0].fov - source.halves[1].fov) / fovDifference);
			residuals.push_back((source.halves[1].x - rimCentre.x) / centreOffset);
			residuals.push_back((source.halves[1].y - rimCentre.y) / centreOffset);
			for (size_t i = 0; i < tried.size(); i++)
				residuals.push_back((tried[i] - start[i]) / anyChange);
			return residuals;
		});
		misses = missesWith(values);
	}
	return source;
}

// The misses are linear in the terms, so this is ridge regression. How large the further terms may be is learnt from
// the matches: each round sets it to the size that they had in the last, over the number of them that the matches
// decide.
SeamTerms fitSeamWarp(const DualPicture &picture, SourceSettings source, const SeamMatches &matches,
		      const std::function<void()> &checkIn)
{
	constexpr int unknowns = 2 * SeamWarp::mostTerms, rounds = 12;
	constexpr double leastScale = 1e-4; // degrees
	source.seamAmount = 100;
	source.seam.assign(SeamWarp::mostTerms, {});
	const Numbers unwarped = missesOf(picture.camera(source), matches);

	const cv::Mat1d before(unwarped, true);
	cv::Mat1d slopes(before.rows, unknowns), terms;
	for (int i = 0; i < unknowns; i++) {
		source.seam[i / 2][i % 2] = 1;
		slopes.col(i) = cv::Mat1d(missesOf(picture.camera(source), matches), true) - before;
		source.seam[i / 2][i % 2] = 0;
	}

	Numbers misses = unwarped;
	double scale = std::max(medianSize(unwarped), leastScale);
	for (int round = 0; round < rounds; round++) {
		checkIn();
		cv::Mat1d stiffness(unknowns, 1);
		for (int i = 0; i < unknowns; i++)
			stiffness(i) = std::pow(isLensTerm(i / 2) ? lensTermDegrees : scale * expectedSize(i / 2), -2);
		const cv::Mat1d weights(weightsFor(misses, matches), true);
		const cv::Mat1d weighted = slopes.mul(cv::repeat(weights, 1, unknowns));
		const cv::Mat1d covariance =
			(weighted.t() * weighted + cv::Mat::diag(stiffness)).inv(cv::DECOMP_CHOLESKY);
		terms = -covariance * (weighted.t() * before.mul(weights));
		misses = cv::Mat(before + slopes * terms);

		double squares = 0, decided = 1e-9;
		for (int i = 0; i < unknowns; i++) {
			if (isLensTerm(i / 2))
				continue;
			squares += std::pow(terms(i) / expectedSize(i / 2), 2);
			decided += 1 - stiffness(i) * covariance(i, i);
		}
		scale = std::max(std::sqrt(squares / decided), leastScale);
	}
	for (int i = 0; i < unknowns; i++)
		source.seam[i / 2][i % 2] = std::clamp(float(terms(i)), -longestSeamTerm, longestSeamTerm);
	return source.seam;
}

} // namespace tintwarp::geometry

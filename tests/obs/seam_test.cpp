// A dual fisheye's fall-off and seam correction, against the formulas in docs/projection.md. The settings are those of
// a stored collection, so that they also keep their meaning.
#include "tests/formats/images.h"
#include "tests/host/rotation.h"
#include "tests/obs/collections.h"
#include "tests/obs/position_fixture.h"

#include <complex>
#include <sstream>

namespace tintwarp::test {
namespace {

using Complex = std::complex<double>;

constexpr double degree = M_PI / 180, halfFov = 95, feather = 6, radius = 256;
const cv::Size sourceSize = {1024, 512}, viewSize = {480, 360};

class Seam : public PositionTest {
protected:
	Seam()
	{
		std::istringstream words(stored["dual_seam"].get<std::string>());
		for (double x = 0, y = 0; words >> x >> y;)
			terms.push_back(Complex(x, y) * (stored["dual_seam_amount"].get<double>() / 100));
		pose = turnOf(stored["yaw"], stored["pitch"], 0);
		focal = viewSize.width / 2. / std::tan(stored["view_fov"].get<double>() / 2 * degree);
	}

	cv::Vec3d rayAt(int x, int y) const
	{
		return pose *
		       cv::normalize(cv::Vec3d(x + 0.5 - viewSize.width / 2., y + 0.5 - viewSize.height / 2., focal));
	}

	static double degreesPastSeam(const cv::Vec3d &ray) { return -std::asin(ray[2]) / degree; }

	// Where a lens has a ray, in degrees from its centre.
	Complex offCentre(const cv::Vec3d &ray, bool back) const
	{
		const Complex z(back ? -ray[0] : ray[0], ray[1]);
		Complex place = std::polar(std::acos(back ? -ray[2] : ray[2]) / degree, std::arg(z));
		for (int i = 0; back && i < int(terms.size()); i++) {
			const int power = (i + 1) / 2;
			place += terms[i] * std::pow(i % 2 == 1 ? z : std::conj(z), power) * std::pow(std::abs(z), 4);
		}
		return place;
	}

	double gainFor(const cv::Vec3d &ray) const
	{
		const auto gainOf = [&](bool back) {
			const double out = std::abs(offCentre(ray, back)) / halfFov;
			return std::exp2(back ? stored["back_exposure"].get<double>() : 0) *
			       (1 + (std::exp2(stored["dual_falloff"].get<double>()) - 1) * std::pow(out, 4));
		};
		const double across = std::clamp(0.5 + degreesPastSeam(ray) / feather, 0., 1.);
		return std::lerp(gainOf(false), gainOf(true), across * across * (3 - 2 * across));
	}

	// The largest of `miss` over the picture, but for its outline.
	static double worstOf(const std::function<double(int x, int y)> &miss)
	{
		double worst = 0;
		for (int y = 2; y < viewSize.height - 2; y++) {
			for (int x = 2; x < viewSize.width - 2; x++) {
				const double size = std::abs(miss(x, y));
				worst = std::isnan(size) ? INFINITY : std::max(size, worst);
			}
		}
		return worst;
	}

	const Json stored = firstFilterIn("seam.json");
	std::vector<Complex> terms;
	cv::Matx33d pose;
	double focal;
};
INSTANTIATE_ON_EACH_BACKEND(Seam);

TEST_P(Seam, TheCorrectionMovesTheBackLensAlone)
{
	const Positions expected = positionsFrom(viewSize, [&](int x, int y) -> cv::Vec2d {
		const cv::Vec3d ray = rayAt(x, y);
		// Where the lenses are mixed, a pixel has two positions.
		if (std::abs(degreesPastSeam(ray)) < feather / 2 + 0.5)
			return {NAN, NAN};
		const bool back = ray[2] < 0;
		const Complex pixel = offCentre(ray, back) * (radius / halfFov);
		return {(back ? 1 : 3) * radius + pixel.real() - 0.5, radius + pixel.imag() - 0.5};
	});
	const Json evenlyLit = with(stored, {{"dual_falloff", 0}, {"back_exposure", 0}});
	expectAgreement(ours(sourceSize, evenlyLit), expected, sourceSize, {2, 1});
	EXPECT_GT(compare(ours(sourceSize, with(evenlyLit, {{"dual_seam_amount", 0}})), expected, sourceSize, {2, 1})
			  .worst,
		  2);
}

// Under a warp map the kernels locate each pixel on its own, and otherwise they use patches.
TEST_P(Seam, FallOffBrightensBothLensesTowardsTheirRims)
{
	constexpr float grey = 0.125f;
	const cv::Mat source = paint(sourceSize, [](int, int) { return cv::Vec4f(grey, grey, grey, 1); });
	const std::string warp = folder.write("identity.exr", encodeExr({48, 36}, identityStMap({48, 36})));
	for (const Json &settings : {stored, with(stored, {{"warp_file", warp}})}) {
		const cv::Mat4f picture = filtered(source, settings, GS_CS_SRGB_16F);
		ASSERT_EQ(picture.size(), viewSize);
		EXPECT_LT(worstOf([&](int x, int y) { return picture(y, x)[1] / (grey * gainFor(rayAt(x, y))) - 1; }),
			  0.01)
			<< settings;
		EXPECT_LT(worstOf([&](int x, int y) { return picture(y, x)[3] - 1; }), 0.002) << settings;
	}
}

TEST_P(Seam, FallOffActsOnLightInAnEightBitSource)
{
	constexpr int code = 100;
	const cv::Mat4b picture = filtered(solid(sourceSize, {code, code, code, 255}), stored);
	ASSERT_EQ(picture.size(), viewSize);
	EXPECT_LT(worstOf([&](int x, int y) {
			  return picture(y, x)[1] - 255 * encodeSrgb(decodeSrgb(code / 255.) * gainFor(rayAt(x, y)));
		  }),
		  2);
}

} // namespace
} // namespace tintwarp::test

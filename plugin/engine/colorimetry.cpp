#include "plugin/engine/colorimetry.h"

#include "plugin/settings/color_settings.h"

namespace tintwarp {

namespace {

constexpr Vec2 d65 = {0.3127f, 0.3290f};
constexpr Primaries rec709 = {{0.64f, 0.33f}, {0.30f, 0.60f}, {0.15f, 0.06f}};

// The sharpened cone responses of the Bradford chromatic adaptation transform.
constexpr Mat3 conesFromXyz = {
	{0.8951f, 0.2664f, -0.1614f}, {-0.7502f, 1.7135f, 0.0367f}, {0.0389f, -0.0685f, 1.0296f}};

// The tint that doubles the light's middle cone response.
constexpr float tintPerStop = 200;

// With a luminance of 1.
Vec3 xyzOf(Vec2 chromaticity)
{
	const auto [x, y] = chromaticity;
	return {x / y, 1, (1 - x - y) / y};
}

// Each primary is scaled so that the three add up to white.
Mat3 xyzFrom(const Primaries &primaries)
{
	const Mat3 unscaled = transposed({xyzOf(primaries.red), xyzOf(primaries.green), xyzOf(primaries.blue)});
	return unscaled * diagonalMatrix(inverseOf(unscaled) * xyzOf(d65));
}

// Krystek's rational fit to the black body's CIE 1960 u and v, from 1,000 K to 15,000 K (Color Research and
// Application 10(1), 1985), as given in colour-science's colour/temperature/krystek1985.py.
Vec2 blackBody(double t)
{
	const double u = (0.860117757 + 1.54118254e-4 * t + 1.28641212e-7 * t * t) /
			 (1 + 8.42420235e-4 * t + 7.08145163e-7 * t * t);
	const double v = (0.317398726 + 4.22806245e-5 * t + 4.20481691e-8 * t * t) /
			 (1 - 2.89741816e-5 * t + 1.61456053e-7 * t * t);
	const double scale = 2 * u - 8 * v + 4;
	return {float(3 * u / scale), float(2 * v / scale)};
}

} // namespace

Mat3 rec709From(const Primaries &primaries)
{
	return inverseOf(xyzFrom(rec709)) * xyzFrom(primaries);
}

Mat3 whiteBalanceMatrix(float kelvin, float tint)
{
	const Vec3 neutral = conesFromXyz * xyzOf(blackBody(neutralKelvin));
	Vec3 light = conesFromXyz * xyzOf(blackBody(kelvin));
	light.y *= std::exp2(tint / tintPerStop);
	// A grey under that light keeps its luminance.
	light = light * (1 / (inverseOf(conesFromXyz) * light).y);
	const Mat3 cones = conesFromXyz * xyzFrom(rec709);
	return inverseOf(cones) * diagonalMatrix({neutral.x / light.x, neutral.y / light.y, neutral.z / light.z}) *
	       cones;
}

} // namespace tintwarp

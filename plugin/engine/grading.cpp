#include "plugin/engine/grading.h"

#include "plugin/engine/camera_logs.h"
#include "plugin/engine/tone.h"

namespace tintwarp {

namespace {

// Exposure and every kind of white balance, in Rec. 709.
struct Balance {
	Vec4 gain;
	Mat3 matrix; // includes the gain
	bool mixes;  // otherwise the gain is all of it
	bool active;
};

Mat3 mixMatrix(const ChannelMix &mix)
{
	return {{1 - mix.redFromGreen - mix.redFromBlue, mix.redFromGreen, mix.redFromBlue},
		{mix.greenFromRed, 1 - mix.greenFromRed - mix.greenFromBlue, mix.greenFromBlue},
		{mix.blueFromRed, mix.blueFromGreen, 1 - mix.blueFromRed - mix.blueFromGreen}};
}

// Temperature and tint move light between the channels, and keep the luminance of a grey.
Balance makeBalance(const ColorSettings &color)
{
	const float warmth = std::exp2(color.temperature / 100);
	const Vec4 cast = {warmth, std::exp2(-color.tint / 100), 1 / warmth, 0};
	const Vec4 gain = cast * (std::exp2(color.exposure) / luma709(cast));
	Mat3 matrix = mixMatrix(color.mix) * diagonalMatrix(rgb(gain));
	const bool adapts = color.whiteKelvin != neutralKelvin || color.whiteTint != 0;
	if (adapts)
		matrix = matrix * whiteBalanceMatrix(color.whiteKelvin, color.whiteTint);
	const bool mixes = adapts || color.mix != ChannelMix{};
	return {gain, matrix, mixes, mixes || color.exposure != 0 || color.temperature != 0 || color.tint != 0};
}

LogStep makeLogStep(const ColorSettings &color, const Balance &balance, bool feedsLut)
{
	// With nothing to correct, a Camera LUT gets the camera's signal untouched.
	if (color.cameraLog == CameraLog::None || (feedsLut && !balance.active))
		return {};
	const auto [curve, primaries] = encodingOf(color.cameraLog);
	const Mat3 gamut = rec709From(primaries), corrected = balance.matrix * gamut;
	const bool limited = color.logRange == LogRange::Limited;
	return {curve, limited ? 64.f / 1023 : 0, limited ? (940.f - 64) / 1023 : 1,
		feedsLut ? inverseOf(gamut) * corrected : corrected, true};
}

Correction makeCorrection(const ColorSettings &color, const Balance &balance)
{
	const bool shapes = color.contrast != 1 || color.saturation != 1;
	// A log picture has been balanced already, in scene light.
	if (color.cameraLog != CameraLog::None)
		return {splat(1), {}, color.contrast, color.saturation, false, shapes};
	return {balance.gain,     balance.matrix, color.contrast,
		color.saturation, balance.mixes,  shapes || balance.active};
}

LutStep makeStep(const LutSettings &settings, const std::shared_ptr<const Lut> &lut, float amount)
{
	return {lut ? lut->view() : LutView{}, settings.expects, settings.produces, amount};
}

} // namespace

Grade makeGrade(const ColorSettings &color, const Assets &assets, bool hdr, float whiteNits)
{
	const bool thermal = isThermal(color.palette);
	const Balance balance = makeBalance(color);
	const LutStep input = makeStep(color.input, assets.input, 1);
	return {makeLogStep(color, balance, input.lut.stageCount > 0),
		input,
		makeCorrection(color, balance),
		makeTone(color),
		makeStep(color.look, assets.look, color.amount),
		{color.palette, thermal && color.autoRange, {color.rangeLow / 100, color.rangeHigh / 100}},
		color.interpolation,
		hdr,
		whiteNits};
}

} // namespace tintwarp

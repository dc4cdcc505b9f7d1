// The handling of alpha around the grade, as in output.h. A result is a pixel as it is stored.

// A GPU may round towards 0 as it stores, so this rounds to the nearest first.
vec4 roundedForStoring(vec4 value)
{
	if (eightBit)
		return floor(saturate(value) * 255.0 + 0.5) / 255.0;
	value = clamp(mix(value, vec4(0), isnan(value)), -65504.0, 65504.0);
	return uintBitsToFloat((floatBitsToUint(value) + 0x1000u) & ~0x1FFFu);
}

// `frame` is from 0 to 1 across the pinned picture.
float blendWeight(vec2 frame)
{
	return blend.active_ ? edgeBlendWeight(blend, frame.x, frame.y) : 1.0;
}

Color gradeInRegion(Color color, ivec2 pixel)
{
	if (holds(graded, pixel))
		color = applyGrade(grade, color, grade.falseColor.automatic);
	return color;
}

// Multiplies by alpha in the way that the source did, then the light by `weight`.
Color premultiply(Color color, float alpha, float weight)
{
	if (min(alpha, weight) >= 1.0)
		return color;
	vec4 light = convert(color, Signal_Linear, grade.whiteNits);
	if (!grade.hdr)
		light = saturate(light);
	light = alphaInCodes ? linearFromSrgb(srgbFromLinear(light) * alpha) : light * min(alpha, 1.0);
	return Color(light * weight, Signal_Linear);
}

vec4 encodeColor(Color color, float alpha, ivec2 pixel, bool keepsRange)
{
	vec4 value = convert(color, eightBit ? Signal_Srgb : Signal_Linear, grade.whiteNits);
	if (eightBit)
		value += dither ? ditherAt(pixel.x, pixel.y) : 0.0;
	else
		value = grade.hdr || keepsRange ? value * white : saturate(value);
	return roundedForStoring(withAlpha(value, alpha));
}

// A pixel that is not resampled. SDR light that no colour from black to white accounts for passes around the grade.
vec4 outputPixel(vec4 stored, ivec2 pixel)
{
	if (!(stored.a > 0.0))
		return stored;
	Color color = unpremultiplyStored(stored);
	float weight = blendWeight(projected(frameFromOutput, vec2(pixel) + 0.5).xy);
	bool exceeds = !grade.hdr && (leastChannel(color.value) < 0.0 || greatestChannel(color.value) > 1.0);
	vec4 excess = vec4(0);
	if (exceeds) {
		color.value = saturate(color.value);
		excess = decode(stored) - convert(premultiply(color, stored.a, 1.0), Signal_Linear, grade.whiteNits);
	}
	color = premultiply(gradeInRegion(color, pixel), stored.a, exceeds ? 1.0 : weight);
	if (exceeds) {
		vec4 light = saturate(convert(color, Signal_Linear, grade.whiteNits)) + excess;
		color = Color(light * weight, Signal_Linear);
	}
	return encodeColor(color, stored.a, pixel, exceeds);
}

// A filter's negative lobes overshoot. HDR keeps its highlights, and negative values inside Rec. 2020.
vec4 withoutOvershoot(vec4 light)
{
	light /= max(light.a, 1.0);
	if (!grade.hdr)
		return clamp(light, 0.0, max(light.a, 0.0));
	return leastChannel(light) < 0.0 ? withAlpha(rec709From2020(max(rec2020From709(light), 0.0)), light.a) : light;
}

// A resampled pixel: its premultiplied light, the part of it that the picture covers, and a warp map's intensity.
vec4 outputSample(vec4 light, float coverage, float intensity, ivec2 pixel, vec2 frame)
{
	const float faintest = 1e-6, nearlyOpaque = 0.9999;
	light = withoutOvershoot(light);
	if (blend.lift > 0.0)
		light.a = 1.0;
	if (!(light.a > 0.0 && light.a * coverage > faintest))
		return vec4(0);
	float alpha = light.a > nearlyOpaque ? 1.0 : light.a;
	Color color = gradeInRegion(unpremultiply(light), pixel);
	if (intensity != 1.0)
		color = Color(convert(color, Signal_Srgb, grade.whiteNits) * intensity, Signal_Srgb);
	color = premultiply(color, alpha, coverage * blendWeight(frame));
	if (blend.lift > 0.0) {
		light = convert(color, Signal_Linear, grade.whiteNits);
		color = Color(withBlackLift(blend, light, projectorsAt(blend, frame.x, frame.y), coverage), Signal_Linear);
	}
	return encodeColor(color, alpha * coverage, pixel, false);
}

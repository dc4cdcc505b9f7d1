// IEC 61966-2-1, in doubles.
#pragma once

#include <cmath>

namespace tintwarp::test {

inline double decodeSrgb(double code)
{
	return code <= 0.04045 ? code / 12.92 : std::pow((code + 0.055) / 1.055, 2.4);
}

inline double encodeSrgb(double light)
{
	return light <= 0.0031308 ? light * 12.92 : 1.055 * std::pow(light, 1 / 2.4) - 0.055;
}

} // namespace tintwarp::test

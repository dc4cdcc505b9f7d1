// What the colour tools share: trying values out on a filter's present grade.
#pragma once

#include "plugin/solvers/solver.h"

namespace tintwarp {

// The settings of white balance for two free parameters, which are 0 for none. `warmth` is in hundreds of mireds, in
// which equal steps look alike; what lies beyond the range of kelvin is added to the present `temperature`.
Values whiteBalanceValues(const ColorSettings &present, double warmth, double tint);

// Within their ranges, and rounded to their sliders' steps.
Values asStored(Values values);

ColorSettings withValues(const ColorSettings &color, const Values &values);

// From sRGB codes to sRGB codes, with no false colour and no clipping.
Vec4 codeAfterLook(const Grade &grade, Vec4 code);

} // namespace tintwarp

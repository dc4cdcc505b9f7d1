// The list of projection models, and calls that choose among them at run time.
#pragma once

#include "kernels/projection/calibrated.h"
#include "kernels/projection/cube.h"
#include "kernels/projection/cylindrical.h"
#include "kernels/projection/dual_fisheye.h"
#include "kernels/projection/equirect.h"
#include "kernels/projection/flat.h"
#include "kernels/projection/mercator.h"
#include "kernels/projection/panini.h"
#include "kernels/projection/radial.h"
#include "kernels/projection/webcam.h"

namespace tintwarp {

// clang-format off
#define TW_PROJECTIONS(X) \
	X(Flat) \
	X(Equirect) \
	X(HalfEquirect) \
	X(Cylindrical) \
	X(Panini) \
	X(Fisheye) \
	X(Equisolid) \
	X(Stereographic) \
	X(Orthographic) \
	X(Mercator) \
	X(DualFisheye) \
	X(Cubemap3x2) \
	X(Cubemap6x1) \
	X(Eac) \
	X(Calibrated) \
	X(Webcam)
// clang-format on

#define TW_NAME(Model) Model,
enum class Projection : int { TW_PROJECTIONS(TW_NAME) None };
#undef TW_NAME

// Calls `action` with a value of the model's type. None counts as Flat.
template <class Action> TW_INLINE auto withModel(Projection model, Action action)
{
	switch (model) {
#define TW_CASE(Model)                                                                                                 \
	case Projection::Model:                                                                                        \
		return action(Model{});
	default:
		TW_PROJECTIONS(TW_CASE)
#undef TW_CASE
	}
}

TW_INLINE Spot project(const Camera &camera, Vec3 ray, int chart = anyChart)
{
	return withModel(camera.model, [&](auto model) { return model.project(camera, ray, chart); });
}

// Only the models that can be views, which keeps the iterative inverses out of the kernels.
TW_INLINE Ray viewRay(const Camera &camera, Vec2 pixel)
{
	return withModel(camera.model, [&](auto model) {
		if constexpr (decltype(model)::traits.isView)
			return model.unproject(camera, pixel);
		else
			return Ray{{0, 0, 1}, -1};
	});
}

// The pixels that belong to a chart.
TW_INLINE Rect chartRect(const Camera &camera, int chart)
{
	if (camera.edges == Edges::Lenses)
		return camera.halves[chart].rect;
	return withModel(camera.model, [&](auto model) {
		if constexpr (decltype(model)::traits.edges == Edges::Faces)
			return model.chartRect(camera, chart);
		else
			return camera.rect;
	});
}

// Where a point past the edge of a cube's face lies on the next face.
TW_INLINE Spot acrossEdge(const Camera &camera, Vec2 pixel, int chart)
{
	return withModel(camera.model, [&](auto model) {
		if constexpr (decltype(model)::traits.edges == Edges::Faces)
			return model.project(camera, model.rayInChart(camera, pixel, chart), anyChart);
		else
			return Spot{pixel};
	});
}

#ifndef __CUDACC__
inline Traits traitsOf(Projection model)
{
	return withModel(model, [](auto chosen) { return decltype(chosen)::traits; });
}

inline Ray unproject(const Camera &camera, Vec2 pixel)
{
	return withModel(camera.model, [&](auto model) { return model.unproject(camera, pixel); });
}
#endif

} // namespace tintwarp

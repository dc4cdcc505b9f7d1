// The names that programs give to lens models.
#pragma once

#include "plugin/formats/lens.h"
#include "plugin/formats/lens/parameters.h"

namespace tintwarp::formats {

// Refuses, by name, a model that we do not have.
LensModel modelNamed(const Element &name);

// What a file says of one camera's model.
struct StatedModel {
	LensModel model = LensModel::Auto;
	bool undistorted = false; // it says that there is no distortion
	bool unfamiliar = false;  // it names something that may be a model or a product, so only the user can tell
};

// Refuses, by name, a model that we do not have.
StatedModel statedModel(const OwnerChain &camera);

} // namespace tintwarp::formats

// Finds a calibration's parameters in any program's document, by one rule.
//
// Keys are split into words. The longest run of words that is a known name gives a value its role. The other words on
// the way to it, less fillers such as "camera" and "parameters", say whose it is. So "Camera1.fx", "cam1: {intrinsics:
// {fx}}" and "fx_1" are all the fx of the owner "1", and "board_width" belongs to "board", which is no camera. An
// owner also has what its parents have, such as an image size at the top of a stereo file.
#pragma once

#include "plugin/formats/lens/document.h"

#include <map>

namespace tintwarp::formats {

enum class Role {
	Matrix, // 3x3, or [fx fy cx cy]
	FocalPair,
	CentrePair,
	Fx,
	Fy,
	Cx,
	Cy,
	Skew,
	Coefficients, // all of them, in OpenCV's order
	Radial,
	Tangential,
	Coefficient, // one of them, such as k1
	Size,
	PossibleSize, // under a name that may mean some other size
	Width,
	Height,
	DistortionModel,
	FisheyeFlag,
	CameraModel,   // may be the name of a product instead
	PossibleModel, // under a name that may mean anything
	ForeignTerm,   // a parameter that only a model that we lack has
	Name,
};

struct Parameter {
	Role role;
	std::string_view name; // the known name that its key holds, in canonical form
	int rank;              // lower for a name that says more surely what it is
	const Element *value;
	const Element *rival; // another value that the owner has under the same name, if they differ
};

using Owner = std::vector<std::string>;

// Alphabetical, but with numbers in their order.
struct OwnerOrder {
	bool operator()(const Owner &a, const Owner &b) const;
};

// What one owner has under its own name.
class Parameters {
public:
	void add(const Parameter &parameter);
	const std::vector<Parameter> &all() const { return list; }

	// The one with the surest name, or null. Refuses two under one name that disagree.
	const Element *find(Role role, std::string_view name = {}) const;

private:
	std::vector<Parameter> list;
};

using ParametersByOwner = std::map<Owner, Parameters, OwnerOrder>;

// The result points into `root`.
ParametersByOwner findParameters(const Element &root);

// The parameters of an owner, then those of each of its parents that has any.
using OwnerChain = std::vector<const Parameters *>;
OwnerChain ownerChainOf(const ParametersByOwner &all, Owner owner);

// From the nearest owner that has one, or null.
const Element *findInherited(const OwnerChain &chain, Role role);

} // namespace tintwarp::formats

// Runs a geometry tool as the plugin does, and reads its answer.
#pragma once

#include "tests/host/rotation.h"
#include "tests/solvers/solutions.h"

#include <gmock/gmock.h>
#include <opencv2/core.hpp>

namespace tintwarp::test::geometry {

// Its source shows the pictures in turn, again and again.
ToolJob jobShowing(const std::vector<cv::Mat> &pictures, const Values &settings = {});

// Its `report` then throws Cancelled.
ToolJob cancelledAfter(ToolJob job, int reports);

double degreesBetween(const cv::Vec3d &a, const cv::Vec3d &b);

inline cv::Vec3d toVector(Vec3 ray)
{
	return {ray.x, ray.y, ray.z};
}

} // namespace tintwarp::test::geometry

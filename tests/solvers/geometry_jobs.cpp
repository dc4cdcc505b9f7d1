#include "tests/solvers/geometry_jobs.h"

namespace tintwarp::test::geometry {

ToolJob jobShowing(const std::vector<cv::Mat> &pictures, const Values &settings)
{
	return {.settings = withValues(defaultSettings(), settings),
		.sourceFrame =
			[pictures, shown = size_t(0)]() mutable {
				return Frame{pictures[shown++ % pictures.size()], ColorSpace::Srgb, 300};
			},
		.report = [](const ToolProgress &progress) { EXPECT_TRUE(progress.part >= 0 && progress.part <= 1); }};
}

ToolJob cancelledAfter(ToolJob job, int reports)
{
	job.report = [reports](const ToolProgress &) mutable {
		if (reports-- <= 0)
			throw Cancelled();
	};
	return job;
}

double degreesBetween(const cv::Vec3d &a, const cv::Vec3d &b)
{
	return std::atan2(cv::norm(a.cross(b)), a.dot(b)) * 180 / M_PI;
}

} // namespace tintwarp::test::geometry

// Rotations by OpenCV. A program that uses them links opencv_calib3d.
#pragma once

#include <opencv2/calib3d.hpp>

namespace tintwarp::test {

// Ry(yaw) Rx(pitch) Rz(roll), in degrees.
inline cv::Matx33d turnOf(double yaw, double pitch, double roll)
{
	const auto about = [](const cv::Vec3d &degrees) {
		cv::Matx33d matrix;
		cv::Rodrigues(degrees * (M_PI / 180), matrix);
		return matrix;
	};
	return about({0, yaw, 0}) * about({pitch, 0, 0}) * about({0, 0, roll});
}

} // namespace tintwarp::test

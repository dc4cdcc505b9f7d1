#include "tests/obs/positions.h"

#include "tests/host/pictures.h"

namespace tintwarp::test {

namespace {

constexpr double period = 32, amplitude = 0.4, edgeMargin = 10;

} // namespace

Positions measurePositions(cv::Size source, const std::function<cv::Mat(const cv::Mat &)> &resample)
{
	Positions positions;
	for (const int axis : {0, 1}) {
		const int length = axis == 0 ? source.width : source.height;
		const cv::Mat line = paint(axis == 0 ? cv::Size(length, 1) : cv::Size(1, length), [&](int x, int y) {
			const double phase = 2 * M_PI * (x + y) / period;
			return cv::Vec4f(0.5 + amplitude * std::sin(phase), 0.5 + amplitude * std::cos(phase),
					 double(x + y) / length, 1);
		});
		const cv::Mat_<cv::Vec4f> result =
			resample(cv::repeat(line, source.height / line.rows, source.width / line.cols));
		positions.create(result.size());
		for (int i = 0; i < int(result.total()); i++) {
			const cv::Vec4f &pixel = result(i);
			const cv::Vec2d wave = {pixel[0] - 0.5, pixel[1] - 0.5};
			const double coarse = pixel[2] * length,
				     fine = std::atan2(wave[0], wave[1]) * period / (2 * M_PI);
			const bool clear = pixel[3] > 0.999 && cv::norm(wave) > 0.97 * amplitude;
			positions(i)[axis] = clear ? coarse + std::remainder(fine - coarse, period) : NAN;
		}
	}
	return positions;
}

Agreement compare(const Positions &measured, const Positions &expected, cv::Size source, cv::Size charts)
{
	if (measured.size() != expected.size())
		return {INFINITY, 0};
	const auto clearOfEdges = [](double position, int length, int count) {
		return position > 0 && position < length &&
		       std::abs(std::remainder(position + 0.5, double(length) / count)) > edgeMargin;
	};
	Agreement agreement = {};
	for (int i = 0; i < int(expected.total()); i++) {
		if (!clearOfEdges(expected(i)[0], source.width, charts.width) ||
		    !clearOfEdges(expected(i)[1], source.height, charts.height))
			continue;
		// A reference that mixes two charts gives a position that belongs to neither.
		const int beside = i % expected.cols == 0 ? i + 1 : i - 1;
		if (!(cv::norm(expected(i) - expected(beside)) < period / 4))
			continue;
		const double miss = cv::norm(measured(i) - expected(i));
		if (!(miss <= agreement.worst)) {
			agreement.worst = std::isnan(miss) ? INFINITY : miss;
			agreement.where = {i % expected.cols, i / expected.cols};
		}
		agreement.compared++;
	}
	return agreement;
}

} // namespace tintwarp::test

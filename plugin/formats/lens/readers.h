// The lens readers. Each takes a parsed document, and throws FormatError to refuse it.
#pragma once

#include "plugin/formats/lens.h"
#include "plugin/formats/lens/document.h"

namespace tintwarp::formats {

bool isGyroflowProfile(const Node &root);
LensFile readGyroflowProfile(const Node &root);

bool isKalibrChain(const Node &root);
LensFile readKalibrChain(const Node &root);

LensFile readOpenCvCalibration(const Node &root);

// The kinds share their extensions, so a document's keys choose its one reader.
inline LensFile readLensDocument(const Node &root)
{
	if (isGyroflowProfile(root))
		return readGyroflowProfile(root);
	return isKalibrChain(root) ? readKalibrChain(root) : readOpenCvCalibration(root);
}

} // namespace tintwarp::formats

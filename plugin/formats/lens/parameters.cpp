#include "plugin/formats/lens/parameters.h"

#include "plugin/formats/io/text.h"
#include "plugin/formats/limits.h"

#include <algorithm>
#include <cstdint>
#include <unordered_map>

namespace tintwarp::formats {

namespace {

// A Word is a single value that is not a number.
enum class Shape { Array, Single, Word, Group };

struct Names {
	Role role;
	Shape shape;
	std::string_view list; // in canonical form, parted by spaces
};

// Where a key holds two names of as many words, the earlier one here counts.
constexpr Names vocabulary[] = {
	{Role::Radial, Shape::Array, "radialdistortion radial"},
	{Role::Tangential, Shape::Array, "tangentialdistortion tangential"},
	{Role::ForeignTerm, Shape::Array, "xi mappingcoefficients taylorcoefficient invpol"},
	{Role::Coefficients, Shape::Array,
	 "distortioncoefficients distortioncoeffs distcoeffs distcoeff distcoefs distcoef distortion distortions "
	 "distort dist coefficients coeffs coefs coeff kc"},
	{Role::Matrix, Shape::Array,
	 "cameramatrix intrinsicmatrix cammatrix cameramtx intrinsics intrinsic mtx k m matrix mat"},
	{Role::Coefficients, Shape::Array, "d"},
	{Role::FocalPair, Shape::Array, "focallength focallengths focal fc"},
	{Role::CentrePair, Shape::Array, "principalpoint opticalcenter center centre pp cc"},
	{Role::Size, Shape::Array, "imagesize resolution cameraresolution imgsize framesize dim"},
	{Role::PossibleSize, Shape::Array, "size shape dimensions dimension dims res s"},
	{Role::Fx, Shape::Single, "fx fu mu flx focalx focallengthx focallength focal f"},
	{Role::Fy, Shape::Single, "fy fv mv fly focaly focallengthy"},
	{Role::Cx, Shape::Single, "cx cu ppx u0 centerx centrex principalpointx opticalcenterx"},
	{Role::Cy, Shape::Single, "cy cv ppy v0 centery centrey principalpointy opticalcentery"},
	{Role::Skew, Shape::Single, "skew"},
	{Role::Coefficient, Shape::Single, "k0 k1 k2 k3 k4 k5 k6 p1 p2 s1 s2 s3 s4 taux tauy d0 d1 d2 d3 d4 d5 d6 d7"},
	{Role::Width, Shape::Single, "imagewidth width resolutionx w cols"},
	{Role::Height, Shape::Single, "imageheight height resolutiony h rows"},
	{Role::PossibleSize, Shape::Word, "imagesize resolution size"},
	{Role::DistortionModel, Shape::Single, "distortionmodel distortiontype distmodel"},
	{Role::DistortionModel, Shape::Word, "distortion"},
	{Role::FisheyeFlag, Shape::Single, "fisheyemodel isfisheye usefisheye fisheye"},
	{Role::CameraModel, Shape::Single, "cameramodel modeltype lensmodel projectiontype model"},
	{Role::PossibleModel, Shape::Word, "type projection"},
	{Role::ForeignTerm, Shape::Single, "xi"},
	{Role::Name, Shape::Single, "cameraname"},
};

// Words that do not tell one camera from another.
constexpr std::string_view fillers =
	"calib calibration cam camera cameras coef coeff coefficient coefficients coeffs coefs config data dist "
	"distortion frame image img in info intrinsic intrinsics lens mat matrix meta metadata mtx opencv param "
	"parameter parameters params pixel pixels px result results ros settings values vec vector video";

// Words that mark something worked out from a calibration, such as the matrix of the corrected picture.
constexpr std::string_view derived = "deviation deviations error errors essential extrinsic extrinsics fundamental "
				     "homography inv inverse mm new optimal rect rectification rectified refined "
				     "rotation scaled std undistorted";

bool isDigit(char c)
{
	return c >= '0' && c <= '9';
}

// "distCoeffs_L2" gives dist, coeffs, l and 2. Letters outside ASCII count as lower case.
std::vector<std::string> wordsOf(std::string_view key)
{
	enum Kind { Other, Digit, Upper, Lower };
	const auto kindAt = [&](size_t i) {
		const unsigned char c = i < key.size() ? key[i] : 0;
		return isDigit(char(c))                    ? Digit
		       : c >= 'A' && c <= 'Z'              ? Upper
		       : (c >= 'a' && c <= 'z') || c > 127 ? Lower
							   : Other;
	};
	std::vector<std::string> words;
	Kind previous = Other;
	for (size_t i = 0; i < key.size(); previous = kindAt(i++)) {
		const Kind kind = kindAt(i);
		const bool capitalised = previous == Upper && kind == Lower;
		const bool afterAcronym = kind == Upper && kindAt(i + 1) == Lower;
		if (kind == Other)
			continue;
		if ((kind != previous && !capitalised) || afterAcronym)
			words.emplace_back();
		words.back() += lowerCase(key.substr(i, 1));
	}
	return words;
}

bool isList(const Element &element)
{
	return !element.children.empty() && element.children[0].key.empty();
}

bool holdsOnlyValues(const Element &element)
{
	return element.children.empty() || (isList(element) && holdsOnlyValues(element.children[0]));
}

Shape shapeOf(const Element &element)
{
	if (element.children.empty())
		return parseNumber(element.text) ? Shape::Single : Shape::Word;
	const bool isMatrix = std::any_of(element.children.begin(), element.children.end(), [](const Element &child) {
		return child.key == "data" && holdsOnlyValues(child);
	});
	return isMatrix || holdsOnlyValues(element) ? Shape::Array : Shape::Group;
}

// A known name, and the words of a key that spell it.
struct Match {
	Parameter parameter;
	size_t first, end;
};

// A group may go by the name of an array, as in "distortion: {k1, k2}".
std::optional<Parameter> lookUp(const std::string &name, Shape shape)
{
	static const auto known = [] {
		std::unordered_multimap<std::string_view, std::pair<Shape, Parameter>> map;
		for (const Names &names : vocabulary)
			for (const std::string_view each : split(names.list, " "))
				map.insert({each, {names.shape, {names.role, each, int(map.size())}}});
		return map;
	}();
	for (auto [each, end] = known.equal_range(name); each != end; ++each) {
		const Shape wanted = each->second.first;
		if (wanted == shape || (wanted == Shape::Single && shape == Shape::Word) ||
		    (wanted == Shape::Array && shape == Shape::Group))
			return each->second.second;
	}
	return std::nullopt;
}

// `group` is the name of the group that holds the key, if it has one. It may begin a name, as in "principal_point: {x,
// y}", and stands for a key that has no name of its own, as in "camera_matrix: {left, right}".
std::optional<Match> bestMatch(const std::vector<std::string> &words, std::string_view group, Shape shape)
{
	std::optional<Match> best;
	size_t bestLength = 0;
	const auto consider = [&](const std::string &name, size_t first, size_t end, size_t length) {
		const std::optional<Parameter> found = lookUp(name, shape);
		if (found &&
		    (!best || length > bestLength || (length == bestLength && found->rank < best->parameter.rank))) {
			best = {*found, first, end};
			bestLength = length;
		}
	};
	for (size_t first = 0; first < words.size(); first++) {
		std::string name;
		for (size_t end = first + 1; end <= words.size(); end++) {
			name += words[end - 1];
			consider(name, first, end, end - first);
			if (first == 0 && !group.empty())
				consider(std::string(group) + name, 0, end, end + 1);
		}
	}
	if (shape == Shape::Array || shape == Shape::Group)
		consider(std::string(group), 0, 0, 0);
	return best;
}

// Such as [[752, 480], [752, 480]], with a size for each camera.
bool isListOfSizes(const Element &element, Role role)
{
	return role == Role::Size && isList(element) && element.children.size() > 1 &&
	       element.children[0].children.size() == 2;
}

void collect(const Element &parent, const Owner &parentOwner, std::string_view group, ParametersByOwner &found)
{
	// No program names a parameter at such length, and the bounds keep the search in proportion to the file.
	constexpr size_t longestKey = 100, mostWords = 12;
	for (size_t index = 0; index < parent.children.size(); index++) {
		const Element &child = parent.children[index];
		if (child.isNull() || child.key.size() > longestKey)
			continue;
		const std::vector<std::string> words = wordsOf(child.key.empty() ? std::to_string(index) : child.key);
		if (words.size() > mostWords || std::any_of(words.begin(), words.end(), [](const std::string &word) {
			    return listed(derived, word);
		    }))
			continue;
		const Shape shape = shapeOf(child);
		const std::optional<Match> match = bestMatch(words, group, shape);
		Owner owner = parentOwner;
		for (size_t i = 0; i < words.size(); i++) {
			// VINS keeps fx under "projection_parameters", but ROS's "projection_matrix" is no camera.
			const bool filler =
				listed(fillers, words[i]) || (words[i] == "projection" && shape == Shape::Group);
			if (!filler && !(match && i >= match->first && i < match->end))
				owner.push_back(words[i]);
		}
		if (owner.size() > mostWords)
			continue;
		if (shape == Shape::Group || (match && isListOfSizes(child, match->parameter.role))) {
			collect(child, owner, match ? match->parameter.name : "", found);
		} else if (match) {
			Parameter parameter = match->parameter;
			parameter.value = &child;
			found[owner].add(parameter);
			if (found.size() > limits::lensCameras)
				refuse(child.line, "camera count past the limit of {}", limits::lensCameras);
		}
	}
}

bool sameValue(const Element &a, const Element &b)
{
	return a.text == b.text &&
	       std::equal(a.children.begin(), a.children.end(), b.children.begin(), b.children.end(), sameValue);
}

} // namespace

bool OwnerOrder::operator()(const Owner &a, const Owner &b) const
{
	const auto key = [](const std::string &word) {
		return std::pair(isDigit(word[0]) ? word.size() : SIZE_MAX, std::string_view(word));
	};
	return std::lexicographical_compare(
		a.begin(), a.end(), b.begin(), b.end(),
		[&](const std::string &p, const std::string &q) { return key(p) < key(q); });
}

void Parameters::add(const Parameter &parameter)
{
	const auto same = std::find_if(list.begin(), list.end(),
				       [&](const Parameter &each) { return each.rank == parameter.rank; });
	if (same == list.end())
		list.push_back(parameter);
	else if (!sameValue(*same->value, *parameter.value))
		same->rival = parameter.value;
}

const Element *Parameters::find(Role role, std::string_view name) const
{
	const Parameter *best = nullptr;
	for (const Parameter &each : list)
		if (each.role == role && (name.empty() || each.name == name) && (!best || each.rank < best->rank))
			best = &each;
	if (best && best->rival)
		refuse(best->rival->line, "{} is given twice, with different values", excerpt(best->rival->key));
	return best ? best->value : nullptr;
}

ParametersByOwner findParameters(const Element &root)
{
	ParametersByOwner found;
	collect(root, {}, "", found);
	return found;
}

OwnerChain ownerChainOf(const ParametersByOwner &all, Owner owner)
{
	OwnerChain chain;
	for (;; owner.pop_back()) {
		if (const auto found = all.find(owner); found != all.end())
			chain.push_back(&found->second);
		if (owner.empty())
			return chain;
	}
}

const Element *findInherited(const OwnerChain &chain, Role role)
{
	for (const Parameters *each : chain)
		if (const Element *found = each->find(role))
			return found;
	return nullptr;
}

} // namespace tintwarp::formats

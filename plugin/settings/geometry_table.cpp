// The rows of the table of settings for the projection, the board, the moving camera and the projector.
#include "plugin/settings/grid_text.h"
#include "plugin/settings/table_builder.h"

namespace tintwarp {

void addProjection(TableBuilder &t)
{
	const auto sourceHasFov = WHEN(s.describesSource() && traitsOf(s.source.projection).sourceFov.usual > 0);
	const auto viewHasFov = WHEN(s.projects() && traitsOf(s.view.projection).viewFov.usual > 0);
	const auto isPartial =
		WHEN(traitsOf(s.source.projection).edges < Edges::Faces &&
		     (s.source.projection != Projection::Equirect || s.source.fov > 0 || s.source.focalPx > 0));

	t.savedIn(Part::Shots);
	t.under(Section::Projection);
	t.projection("view_projection", FIELD(view.projection), &Traits::isView);
	t.savedIn(Part::Lens);
	t.when(WHEN(s.describesSource()));
	t.projection("source_projection", FIELD(source.projection), &Traits::isSource);
	addLenses(t);
	t.when(sourceHasFov);
	t.number("source_fov", FIELD(source.fov), 0, {0, 360, 0.1, "°"});
	t.when(WHEN(s.describesSource() && s.source.projection != Projection::Flat));
	t.choice("mount", FIELD(view.mount), {"wall", "ceiling", "desk"});
	t.when(WHEN(s.describesSource()));
	t.number("level_pitch", FIELD(level.pitch), 0, {-180, 180, 0.05, "°", Beyond::Wrap});
	t.number("level_roll", FIELD(level.roll), 0, {-180, 180, 0.05, "°", Beyond::Wrap});
	t.savedIn(Part::Shots);
	t.when(viewHasFov);
	t.number("view_fov", FIELD(view.fov), 0, {0, 360, 0.1, "°"});
	t.when(WHEN(viewHasFov(s) && isPartial(s)));
	t.choice("fit", FIELD(view.fit), {"fill", "contain", "manual"});
	t.under(Section::Projection);
	t.toggle("mirror", FIELD(view.mirror));
	t.number("output_width", FIELD(view.width), 0, {0, 8192, 1, " px", Beyond::Refuse});
	t.number("output_height", FIELD(view.height), 0, {0, 8192, 1, " px", Beyond::Refuse});

	t.savedIn(Part::Lens);
	t.sides("crop", FIELD(source.crop), {0, 8192, 1, " px"});
	t.choice("stereo", FIELD(source.stereo), {"mono", "side_by_side", "over_under"});
	t.when(WHEN(s.source.stereo != Stereo::Mono));
	t.choice("eye", FIELD(source.eye), {"left", "right"});
	t.under(Section::Advanced, sourceHasFov);
	t.number("source_focal_px", FIELD(source.focalPx), 0, {0, 20000, 0.5, " px"});
}

void addQuad(TableBuilder &t)
{
	t.savedIn(Part::Shots);
	t.under(Section::Quad);
	t.choice("quad_shape", FIELD(quad.shape), {"auto", "16_9", "4_3", "a4", "letter"});
	t.number("quad_turns", FIELD(quad.turns), 0, {0, 3, 1});
	t.corners("quad", FIELD(quad.corners), pictureCorners, {-50, 150, 0.01, "%"});
}

void addMotion(TableBuilder &t)
{
	const auto projects = WHEN(s.projects());
	t.savedIn(Part::Shots);
	t.under(Section::Motion, projects);
	t.pose("", FIELD(motion.pose));
	t.number("preset_shown", FIELD(motion.panelPreset), 1, {1, presetCount, 1});
	for (int i = 0; i < presetCount; i++) {
		t.when(WHEN(s.projects() && s.motion.panelPreset == i + 1));
		t.text(presetKey(i, "name"), FIELD(motion.presets[i].name)).label = "preset_name";
		t.number(presetKey(i, "seconds"), FIELD(motion.presets[i].seconds), 0, {0, 30, 0.1, " s"}).label =
			"preset_seconds";
		t.when({});
		t.toggle(presetKey(i, "stored"), FIELD(motion.presets[i].stored));
		t.pose(presetKey(i, ""), FIELD(motion.presets[i].pose));
	}
	t.when(projects);
	t.number("move_seconds", FIELD(motion.moveSeconds), 1.5, {0, 30, 0.1, " s"});
	t.toggle("tour", FIELD(motion.tour));
	t.number("tour_hold_seconds", FIELD(motion.tourHoldSeconds), 5, {0, 600, 0.5, " s"});
	t.number("auto_rotate", FIELD(motion.autoRotate), 0, {-180, 180, 0.1, "°/s"});
	t.number("pan_speed", FIELD(motion.panSpeed), 45, {1, 360, 1, "°/s"});
	t.number("pan_step", FIELD(motion.panStep), 10, {0.1, 90, 0.1, "°"});
}

void addProjector(TableBuilder &t)
{
	constexpr int mostProjectors = 8;
	constexpr NumberRange gridSide = {2, mostGridPoints, 1}, place = {1, mostProjectors, 1},
			      overlap = {0, 4096, 1, " px"};

	t.savedIn(Part::Projector);
	t.under(Section::Projector);
	t.choice("test_pattern", FIELD(projector.pattern), {"off", "checkerboard", "grid"});
	t.number("projectors_across", FIELD(projector.across.count), 1, place);
	t.when(WHEN(s.projector.across.count > 1));
	t.number("projector_column", FIELD(projector.across.number), 1, place);
	t.number("overlap_across", FIELD(projector.across.overlap), 0, overlap);
	t.under(Section::Projector);
	t.number("projectors_down", FIELD(projector.down.count), 1, place);
	t.when(WHEN(s.projector.down.count > 1));
	t.number("projector_row", FIELD(projector.down.number), 1, place);
	t.number("overlap_down", FIELD(projector.down.overlap), 0, overlap);

	t.under(Section::Projector);
	t.number("blend_gamma", FIELD(projector.blendGamma), 2.2, {1, 3, 0.01});
	t.number("black_lift", FIELD(projector.blackLift), 0, {0, 25, 0.1, "%"});
	t.sides("blend", FIELD(projector.blend), {0, 50, 0.1, "%"});

	t.corners("pin", FIELD(projector.corners), {}, {-100, 100, 0.01, "%"});
	t.number("grid_columns", FIELD(projector.grid.size.width), 3, gridSide);
	t.number("grid_rows", FIELD(projector.grid.size.height), 3, gridSide);
	t.choice("grid_lines", FIELD(projector.grid.straight), {"smooth", "straight"});
	t.when({});
	t.parsed(gridPointsKey, FIELD(projector.grid.points), parseGridPoints);
	t.under(Section::Projector);
	t.file("warp_file", FIELD(projector.warpFile), FileKind::Warp);
}

} // namespace tintwarp

//! The calls that only convert their arguments and their result. Written by `cargo xtask generate`.

use super::*;

#[wasm_bindgen]
impl RawWorld {
    pub fn intercept(&self, path: &RawPrediction, runners: &JsValue) -> Result<JsValue> {
        let runners: Vec<Runner> = argument("runners", runners)?;
        let it = self.world()?;
        Ok(it.intercept(&path.0, &runners)?.to_js())
    }

    pub fn cast(&self, cast: &JsValue) -> Result<JsValue> {
        let cast: Cast = argument("cast", cast)?;
        let it = self.world()?;
        Ok(it.cast(cast)?.to_js())
    }

    pub fn cast_all(&self, casts: &JsValue) -> Result<JsValue> {
        let casts: Vec<Cast> = argument("casts", casts)?;
        let it = self.world()?;
        Ok({
            let mut list = Vec::new();
            it.cast_all(&casts, &mut list)?;
            list
        }
        .to_js())
    }

    pub fn add_target(&mut self, target: &JsValue) -> Result<JsValue> {
        let target: Target = argument("target", target)?;
        let it = self.world_mut()?;
        Ok(it.add_target(target)?.to_js())
    }

    pub fn add_targets(&mut self, targets: &JsValue) -> Result<JsValue> {
        let targets: Vec<Target> = argument("targets", targets)?;
        let it = self.world_mut()?;
        Ok(it.add_targets(&targets)?.to_js())
    }

    pub fn add_obstacle(&mut self, obstacle: &JsValue) -> Result<JsValue> {
        let obstacle: Obstacle = argument("obstacle", obstacle)?;
        let it = self.world_mut()?;
        Ok(it.add_obstacle(obstacle)?.to_js())
    }

    pub fn remove_collider(&mut self, collider: &JsValue) -> Result<()> {
        let collider: ColliderId = argument("collider", collider)?;
        let it = self.world_mut()?;
        Ok(it.remove_collider(collider)?)
    }

    pub fn resize(&mut self, target: &JsValue, radius: &JsValue, length: &JsValue) -> Result<()> {
        let target: TargetId = argument("target", target)?;
        let radius = argument("radius", radius)?;
        let length = argument("length", length)?;
        let it = self.world_mut()?;
        Ok(it.resize(target, radius, length)?)
    }

    pub fn set_absorbs(&mut self, collider: &JsValue, hits: &JsValue) -> Result<()> {
        let collider: ColliderId = argument("collider", collider)?;
        let hits = argument("hits", hits)?;
        let it = self.world_mut()?;
        Ok(it.set_absorbs(collider, hits)?)
    }

    pub fn place(&mut self, collider: &JsValue, pose: &JsValue) -> Result<()> {
        let collider: ColliderId = argument("collider", collider)?;
        let pose: Pose = argument("pose", pose)?;
        let it = self.world_mut()?;
        Ok(it.place(collider, pose)?)
    }

    pub fn follow(&mut self, collider: &JsValue, waypoints: &JsValue) -> Result<()> {
        let collider: ColliderId = argument("collider", collider)?;
        let waypoints: Waypoints = argument("waypoints", waypoints)?;
        let it = self.world_mut()?;
        Ok(it.follow(collider, &waypoints)?)
    }

    pub fn set_tile(
        &mut self,
        obstacle: &JsValue,
        tile: &JsValue,
        is_solid: &JsValue,
    ) -> Result<()> {
        let obstacle: ObstacleId = argument("obstacle", obstacle)?;
        let tile = argument("tile", tile)?;
        let is_solid = argument("is_solid", is_solid)?;
        let it = self.world_mut()?;
        Ok(it.set_tile(obstacle, tile, is_solid)?)
    }

    pub fn set_materials(&mut self, obstacle: &JsValue, materials: &JsValue) -> Result<()> {
        let obstacle: ObstacleId = argument("obstacle", obstacle)?;
        let materials: Vec<Material> = argument("materials", materials)?;
        let it = self.world_mut()?;
        Ok(it.set_materials(obstacle, &materials)?)
    }

    pub fn set_layers(&mut self, collider: &JsValue, layers: &JsValue) -> Result<()> {
        let collider: ColliderId = argument("collider", collider)?;
        let layers: Layers = argument("layers", layers)?;
        let it = self.world_mut()?;
        Ok(it.set_layers(collider, layers.0)?)
    }

    pub fn collider(&self, collider: &JsValue) -> Result<JsValue> {
        let collider: ColliderId = argument("collider", collider)?;
        let it = self.world()?;
        Ok(it.collider(collider)?.to_js())
    }

    pub fn colliders(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.colliders().collect::<Vec<_>>().to_js())
    }

    pub fn counters(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.counters().to_js())
    }

    pub fn debug_lines(
        &self,
        center: &JsValue,
        radius: &JsValue,
        ticks: &JsValue,
    ) -> Result<JsValue> {
        let center: DVec3 = argument("center", center)?;
        let radius = argument("radius", radius)?;
        let ticks = argument("ticks", ticks)?;
        let it = self.world()?;
        Ok({
            let mut list = Vec::new();
            it.debug_lines(center, radius, ticks, &mut list)?;
            list
        }
        .to_js())
    }

    pub fn tags(&self, kind: &JsValue) -> Result<Float64Array> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world()?;
        Ok(tag_numbers(&it.tags(kind)?.collect::<Vec<_>>()))
    }

    pub fn speeds(&self, kind: &JsValue) -> Result<Float64Array> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world()?;
        Ok(Float64Array::from(it.speeds(kind)?.collect::<Vec<_>>().iter().as_slice()))
    }

    pub fn radii(&self, kind: &JsValue) -> Result<Float64Array> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world()?;
        Ok(Float64Array::from(it.radii(kind)?.collect::<Vec<_>>().iter().as_slice()))
    }

    pub fn tail(&self, shot: &JsValue) -> Result<Float64Array> {
        let shot: ShotId = argument("shot", shot)?;
        let it = self.world()?;
        Ok(flat_points(it.tail(shot)?))
    }

    pub fn ages(&self, kind: &JsValue) -> Result<Float64Array> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world()?;
        Ok(Float64Array::from(it.ages(kind)?.collect::<Vec<_>>().iter().as_slice()))
    }

    pub fn add_script(&mut self, text: &JsValue) -> Result<JsValue> {
        let text: String = argument("text", text)?;
        let it = self.world_mut()?;
        Ok(it.add_script(&text)?.to_js())
    }

    pub fn stopped_scripts(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.stopped_scripts().to_js())
    }

    pub fn add_emitter(&mut self, emitter: &JsValue) -> Result<JsValue> {
        let emitter: Emitter = argument("emitter", emitter)?;
        let it = self.world_mut()?;
        Ok(it.add_emitter(emitter)?.to_js())
    }

    pub fn change_emitter(&mut self, id: &JsValue, emitter: &JsValue) -> Result<()> {
        let id: EmitterId = argument("id", id)?;
        let emitter: Emitter = argument("emitter", emitter)?;
        let it = self.world_mut()?;
        Ok(it.change_emitter(id, emitter)?)
    }

    pub fn remove_emitter(&mut self, emitter: &JsValue) -> Result<()> {
        let emitter: EmitterId = argument("emitter", emitter)?;
        let it = self.world_mut()?;
        Ok(it.remove_emitter(emitter)?)
    }

    pub fn emitter_count(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.emitter_count().to_js())
    }

    pub fn add_release(&mut self, kind: &JsValue, on: &JsValue, pattern: &JsValue) -> Result<()> {
        let kind: KindId = argument("kind", kind)?;
        let on: EventType = argument("on", on)?;
        let pattern: Pattern = argument("pattern", pattern)?;
        let it = self.world_mut()?;
        Ok(it.add_release(kind, on, pattern)?)
    }

    pub fn refused_shots(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.refused_shots().to_js())
    }

    pub fn add_field(&mut self, field: &JsValue) -> Result<JsValue> {
        let field: Field = argument("field", field)?;
        let it = self.world_mut()?;
        Ok(it.add_field(field)?.to_js())
    }

    pub fn change_field(&mut self, id: &JsValue, field: &JsValue) -> Result<()> {
        let id: FieldId = argument("id", id)?;
        let field: Field = argument("field", field)?;
        let it = self.world_mut()?;
        Ok(it.change_field(id, field)?)
    }

    pub fn remove_field(&mut self, id: &JsValue) -> Result<()> {
        let id: FieldId = argument("id", id)?;
        let it = self.world_mut()?;
        Ok(it.remove_field(id)?)
    }

    pub fn field_count(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.field_count().to_js())
    }

    pub fn field_lines(&self, center: &JsValue, radius: &JsValue) -> Result<JsValue> {
        let center: DVec3 = argument("center", center)?;
        let radius = argument("radius", radius)?;
        let it = self.world()?;
        Ok({
            let mut list = Vec::new();
            it.field_lines(center, radius, &mut list)?;
            list
        }
        .to_js())
    }

    pub fn fire(&mut self, shot: &JsValue) -> Result<JsValue> {
        let shot: Shot = argument("shot", shot)?;
        let it = self.world_mut()?;
        Ok(it.fire(shot)?.to_js())
    }

    pub fn fire_pattern(&mut self, like: &JsValue, pattern: &JsValue) -> Result<Float64Array> {
        let like: Shot = argument("like", like)?;
        let pattern: Pattern = argument("pattern", pattern)?;
        let it = self.world_mut()?;
        Ok(id_numbers(it.fire_pattern(like, pattern)?))
    }

    pub fn add_kind(&mut self, kind: &JsValue) -> Result<JsValue> {
        let kind: Kind = argument("kind", kind)?;
        let it = self.world_mut()?;
        Ok(it.add_kind(kind)?.to_js())
    }

    pub fn change_kind(&mut self, id: &JsValue, kind: &JsValue) -> Result<()> {
        let id: KindId = argument("id", id)?;
        let kind: Kind = argument("kind", kind)?;
        let it = self.world_mut()?;
        Ok(it.change_kind(id, kind)?)
    }

    pub fn remove_kind(&mut self, kind: &JsValue) -> Result<()> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world_mut()?;
        Ok(it.remove_kind(kind)?)
    }

    pub fn remove_releases(&mut self, kind: &JsValue) -> Result<()> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world_mut()?;
        Ok(it.remove_releases(kind)?)
    }

    pub fn set_time_scale(&mut self, kind: &JsValue, time_scale: &JsValue) -> Result<()> {
        let kind: KindId = argument("kind", kind)?;
        let time_scale = argument("time_scale", time_scale)?;
        let it = self.world_mut()?;
        Ok(it.set_time_scale(kind, time_scale)?)
    }

    pub fn kinds(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.kinds().collect::<Vec<_>>().to_js())
    }

    pub fn find_kind(&self, name: &JsValue) -> Result<JsValue> {
        let name: String = argument("name", name)?;
        let it = self.world()?;
        Ok(it.find_kind(&name)?.to_js())
    }

    pub fn kind_name(&self, kind: &JsValue) -> Result<JsValue> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world()?;
        Ok(it.kind_name(kind).to_js())
    }

    pub fn find_collider(&self, name: &JsValue) -> Result<JsValue> {
        let name: String = argument("name", name)?;
        let it = self.world()?;
        Ok(it.find_collider(&name)?.to_js())
    }

    pub fn find_layer(&self, name: &JsValue) -> Result<JsValue> {
        let name: String = argument("name", name)?;
        let it = self.world()?;
        Ok(it.find_layer(&name)?.to_js())
    }

    pub fn find_shot_layer(&self, name: &JsValue) -> Result<JsValue> {
        let name: String = argument("name", name)?;
        let it = self.world()?;
        Ok(it.find_shot_layer(&name)?.to_js())
    }

    pub fn kind_number(&self, kind: &JsValue, key: &JsValue) -> Result<JsValue> {
        let kind: KindId = argument("kind", kind)?;
        let key: String = argument("key", key)?;
        let it = self.world()?;
        Ok(it.kind_number(kind, &key)?.to_js())
    }

    pub fn kind_text(&self, kind: &JsValue, key: &JsValue) -> Result<JsValue> {
        let kind: KindId = argument("kind", kind)?;
        let key: String = argument("key", key)?;
        let it = self.world()?;
        Ok(it.kind_text(kind, &key)?.to_js())
    }

    pub fn fire_late(&mut self, shot: &JsValue, ticks: &JsValue) -> Result<RawPrediction> {
        let shot: Shot = argument("shot", shot)?;
        let ticks = argument("ticks", ticks)?;
        let it = self.world_mut()?;
        Ok(RawPrediction(it.fire_late(shot, ticks)?))
    }

    pub fn fire_pattern_late(
        &mut self,
        like: &JsValue,
        pattern: &JsValue,
        ticks: &JsValue,
    ) -> Result<Vec<RawPrediction>> {
        let like: Shot = argument("like", like)?;
        let pattern: Pattern = argument("pattern", pattern)?;
        let ticks = argument("ticks", ticks)?;
        let it = self.world_mut()?;
        Ok(it.fire_pattern_late(like, pattern, ticks)?.into_iter().map(RawPrediction).collect())
    }

    pub fn export_shot(&self, shot: &JsValue) -> Result<Vec<u8>> {
        let shot: ShotId = argument("shot", shot)?;
        let it = self.world()?;
        Ok(it.export_shot(shot)?)
    }

    pub fn import_shot(&mut self, bytes: &JsValue, ticks: &JsValue) -> Result<RawPrediction> {
        let bytes: Bytes = argument("bytes", bytes)?;
        let ticks = argument("ticks", ticks)?;
        let it = self.world_mut()?;
        Ok(RawPrediction(it.import_shot(&bytes.0, ticks)?))
    }

    pub fn shot_with_tag(&self, tag: &JsValue) -> Result<JsValue> {
        let tag = argument("tag", tag)?;
        let it = self.world()?;
        Ok(it.shot_with_tag(tag).to_js())
    }

    pub fn set_gravity(&mut self, gravity: &JsValue) -> Result<()> {
        let gravity: DVec3 = argument("gravity", gravity)?;
        let it = self.world_mut()?;
        Ok(it.set_gravity(gravity)?)
    }

    pub fn wind(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.wind().to_js())
    }

    pub fn gravity(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.gravity().to_js())
    }

    pub fn up(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.up().to_js())
    }

    pub fn units_per_meter(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.units_per_meter().to_js())
    }

    pub fn dimensions(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.dimensions().to_js())
    }

    pub fn tick_rate(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.tick_rate().to_js())
    }

    pub fn tick(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.tick().to_js())
    }

    pub fn time(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.time().to_js())
    }

    pub fn move_to(&mut self, collider: &JsValue, position: &JsValue) -> Result<()> {
        let collider: ColliderId = argument("collider", collider)?;
        let position: DVec3 = argument("position", position)?;
        let it = self.world_mut()?;
        Ok(it.move_to(collider, position)?)
    }

    pub fn predict_shot(&self, shot: &JsValue, seconds: &JsValue) -> Result<RawPrediction> {
        let shot: ShotId = argument("shot", shot)?;
        let seconds = argument("seconds", seconds)?;
        let it = self.world()?;
        Ok(RawPrediction(it.predict_shot(shot, seconds)?))
    }

    pub fn predict_all(&self, shots: &JsValue, seconds: &JsValue) -> Result<Vec<RawPrediction>> {
        let shots: Vec<Shot> = argument("shots", shots)?;
        let seconds = argument("seconds", seconds)?;
        let it = self.world()?;
        Ok(it.predict_all(&shots, seconds)?.into_iter().map(RawPrediction).collect())
    }

    pub fn start_recording(&mut self, max_bytes: &JsValue) -> Result<()> {
        let max_bytes = argument("max_bytes", max_bytes)?;
        let it = self.world_mut()?;
        Ok(it.start_recording(max_bytes)?)
    }

    pub fn shots_in(&self, region: &JsValue) -> Result<JsValue> {
        let region: Region = argument("region", region)?;
        let it = self.world()?;
        Ok(it.shots_in(&region)?.to_js())
    }

    pub fn end_shots_in(&mut self, region: &JsValue) -> Result<JsValue> {
        let region: Region = argument("region", region)?;
        let it = self.world_mut()?;
        Ok(it.end_shots_in(&region)?.to_js())
    }

    pub fn change_shots_in(&mut self, region: &JsValue, change: &JsValue) -> Result<JsValue> {
        let region: Region = argument("region", region)?;
        let change: ShotChange = argument("change", change)?;
        let it = self.world_mut()?;
        Ok(it.change_shots_in(&region, change)?.to_js())
    }

    pub fn reflect_shots_in(&mut self, region: &JsValue, change: &JsValue) -> Result<JsValue> {
        let region: Region = argument("region", region)?;
        let change: ShotChange = argument("change", change)?;
        let it = self.world_mut()?;
        Ok(it.reflect_shots_in(&region, change)?.to_js())
    }

    pub fn targets_within(
        &self,
        center: &JsValue,
        radius: &JsValue,
        layers: &JsValue,
    ) -> Result<JsValue> {
        let center: DVec3 = argument("center", center)?;
        let radius = argument("radius", radius)?;
        let layers: Layers = argument("layers", layers)?;
        let it = self.world()?;
        Ok(it.targets_within(center, radius, layers.0)?.to_js())
    }

    pub fn nearest(&self, search: &JsValue) -> Result<JsValue> {
        let search: Search = argument("search", search)?;
        let it = self.world()?;
        Ok(it.nearest(search)?.to_js())
    }

    pub fn search(&self, search: &JsValue) -> Result<JsValue> {
        let search: Search = argument("search", search)?;
        let it = self.world()?;
        Ok({
            let mut list = Vec::new();
            it.search(search, &mut list)?;
            list
        }
        .to_js())
    }

    pub fn search_all(&self, searches: &JsValue) -> Result<JsValue> {
        let searches: Vec<Search> = argument("searches", searches)?;
        let it = self.world()?;
        Ok({
            let mut list = Vec::new();
            it.search_all(&searches, &mut list)?;
            list
        }
        .to_js())
    }

    pub fn targets_in(&self, region: &JsValue) -> Result<JsValue> {
        let region: Region = argument("region", region)?;
        let it = self.world()?;
        Ok({
            let mut list = Vec::new();
            it.targets_in(&region, &mut list)?;
            list
        }
        .to_js())
    }

    pub fn room(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.room().to_js())
    }

    pub fn tick_rate_needed(&self, shot: &JsValue) -> Result<JsValue> {
        let shot: Shot = argument("shot", shot)?;
        let it = self.world()?;
        Ok(it.tick_rate_needed(&shot)?.to_js())
    }

    pub fn shot(&self, shot: &JsValue) -> Result<JsValue> {
        let shot: ShotId = argument("shot", shot)?;
        let it = self.world()?;
        Ok(it.shot(shot)?.to_js())
    }

    pub fn change_shot(&mut self, shot: &JsValue, change: &JsValue) -> Result<()> {
        let shot: ShotId = argument("shot", shot)?;
        let change: ShotChange = argument("change", change)?;
        let it = self.world_mut()?;
        Ok(it.change_shot(shot, change)?)
    }

    pub fn wake_shots_on(&mut self, collider: &JsValue) -> Result<()> {
        let collider = argument("collider", collider)?;
        let it = self.world_mut()?;
        it.wake_shots_on(collider);
        Ok(())
    }

    pub fn remove_shot(&mut self, shot: &JsValue) -> Result<()> {
        let shot: ShotId = argument("shot", shot)?;
        let it = self.world_mut()?;
        Ok(it.remove_shot(shot)?)
    }

    pub fn shot_count(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.shot_count().to_js())
    }

    pub fn shots(&self, kind: &JsValue) -> Result<Float64Array> {
        let kind: KindId = argument("kind", kind)?;
        let it = self.world()?;
        Ok(id_numbers(it.shots(kind)?.collect::<Vec<_>>()))
    }

    pub fn flight_report(&self, shot: &JsValue) -> Result<JsValue> {
        let shot: ShotId = argument("shot", shot)?;
        let it = self.world()?;
        Ok(it.flight_report(shot)?.to_js())
    }

    pub fn snapshot(&self) -> Result<RawSnapshot> {
        let it = self.world()?;
        Ok(RawSnapshot(it.snapshot()))
    }

    pub fn restore(&mut self, snapshot: &RawSnapshot) -> Result<()> {
        let it = self.world_mut()?;
        it.restore(&snapshot.0);
        Ok(())
    }

    pub fn set_station(&mut self, shot: &JsValue, station: &JsValue) -> Result<()> {
        let shot: ShotId = argument("shot", shot)?;
        let station: Station = argument("station", station)?;
        let it = self.world_mut()?;
        Ok(it.set_station(shot, station)?)
    }

    pub fn stage_name(&self, kind: &JsValue, stage: &JsValue) -> Result<JsValue> {
        let kind: KindId = argument("kind", kind)?;
        let stage = argument("stage", stage)?;
        let it = self.world()?;
        Ok(it.stage_name(kind, stage)?.to_js())
    }

    pub fn advance(&mut self, seconds: &JsValue) -> Result<JsValue> {
        let seconds = argument("seconds", seconds)?;
        let it = self.world_mut()?;
        Ok(it.advance(seconds)?.to_js())
    }

    pub fn interpolation(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.interpolation().to_js())
    }

    pub fn events(&self) -> Result<Float64Array> {
        let it = self.world()?;
        Ok(pack_events(it.events()))
    }

    pub fn dropped_events(&self) -> Result<JsValue> {
        let it = self.world()?;
        Ok(it.dropped_events().to_js())
    }
}

#[wasm_bindgen]
impl RawPrediction {
    pub fn points(&self) -> Result<Float64Array> {
        let it = &self.0;
        Ok(flat_points(it.points()))
    }

    pub fn times(&self) -> Result<Float64Array> {
        let it = &self.0;
        Ok(Float64Array::from(it.times().iter().as_slice()))
    }

    pub fn start_time(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.start_time().to_js())
    }

    pub fn duration(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.duration().to_js())
    }

    pub fn events(&self) -> Result<Float64Array> {
        let it = &self.0;
        Ok(pack_events(it.events()))
    }

    pub fn first_hit(&self) -> Result<Float64Array> {
        let it = &self.0;
        Ok(pack_events(it.first_hit()))
    }

    pub fn rest(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.rest().to_js())
    }

    pub fn has_ended(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.has_ended().to_js())
    }

    pub fn end(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.end().to_js())
    }

    pub fn report(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.report().to_js())
    }

    pub fn at(&self, seconds: &JsValue) -> Result<JsValue> {
        let seconds = argument("seconds", seconds)?;
        let it = &self.0;
        Ok(it.at(seconds).to_js())
    }

    pub fn crossings(&self, point: &JsValue, normal: &JsValue) -> Result<JsValue> {
        let point: DVec3 = argument("point", point)?;
        let normal: DVec3 = argument("normal", normal)?;
        let it = &self.0;
        Ok(it.crossings(point, normal)?.collect::<Vec<_>>().to_js())
    }

    pub fn length(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.length().to_js())
    }

    pub fn evenly_spaced(&self, count: &JsValue) -> Result<Float64Array> {
        let count = argument("count", count)?;
        let it = &self.0;
        Ok(flat_points(it.evenly_spaced(count)?))
    }

    pub fn every(&self, spacing: &JsValue) -> Result<Float64Array> {
        let spacing = argument("spacing", spacing)?;
        let it = &self.0;
        Ok(flat_points(it.every(spacing)?))
    }
}

#[wasm_bindgen]
impl RawSnapshot {
    pub fn tick(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.tick().to_js())
    }

    pub fn to_bytes(&self) -> Result<Vec<u8>> {
        let it = &self.0;
        Ok(it.to_bytes())
    }

    pub fn to_bytes_with(&self, attachment: &JsValue) -> Result<Vec<u8>> {
        let attachment: Bytes = argument("attachment", attachment)?;
        let it = &self.0;
        Ok(it.to_bytes_with(&attachment.0))
    }
}

#[wasm_bindgen]
impl RawRollbackCheck {
    pub fn divergence(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.divergence().to_js())
    }
}

#[wasm_bindgen]
impl RawEffects {
    pub fn attach(&mut self, kind: &JsValue, cue: &JsValue, effect: &JsValue) -> Result<()> {
        let kind: KindId = argument("kind", kind)?;
        let cue: Cue = argument("cue", cue)?;
        let effect: Effect = argument("effect", effect)?;
        let it = &mut self.0;
        Ok(it.attach(kind, cue, &effect)?)
    }

    pub fn attach_sound(&mut self, kind: &JsValue, cue: &JsValue, sound: &JsValue) -> Result<()> {
        let kind: KindId = argument("kind", kind)?;
        let cue: Cue = argument("cue", cue)?;
        let sound: Sound = argument("sound", sound)?;
        let it = &mut self.0;
        Ok(it.attach_sound(kind, cue, &sound)?)
    }

    pub fn set_listener(&mut self, listener: &JsValue) -> Result<()> {
        let listener: Listener = argument("listener", listener)?;
        let it = &mut self.0;
        Ok(it.set_listener(listener)?)
    }

    pub fn set_sample_rate(&mut self, sample_rate: &JsValue) -> Result<()> {
        let sample_rate = argument("sample_rate", sample_rate)?;
        let it = &mut self.0;
        Ok(it.set_sample_rate(sample_rate)?)
    }

    pub fn skip_sound(&mut self) -> Result<()> {
        let it = &mut self.0;
        it.skip_sound();
        Ok(())
    }
}

#[wasm_bindgen]
impl RawShell {
    pub fn set_wind(&mut self, wind: &JsValue) -> Result<()> {
        let wind: DVec3 = argument("wind", wind)?;
        let it = &mut self.0;
        Ok(it.set_wind(wind)?)
    }

    pub fn set_inertia(&mut self, inertia: &JsValue) -> Result<()> {
        let inertia = argument("inertia", inertia)?;
        let it = &mut self.0;
        Ok(it.set_inertia(inertia)?)
    }

    pub fn drag(
        &self,
        density: &JsValue,
        airspeed: &JsValue,
        area: &JsValue,
        coefficient: &JsValue,
    ) -> Result<JsValue> {
        let density = argument("density", density)?;
        let airspeed = argument("airspeed", airspeed)?;
        let area = argument("area", area)?;
        let coefficient = argument("coefficient", coefficient)?;
        let it = &self.0;
        Ok(it.drag(density, airspeed, area, coefficient)?.to_js())
    }

    pub fn drift(
        &self,
        density: &JsValue,
        airspeed: &JsValue,
        spin: &JsValue,
        radius: &JsValue,
    ) -> Result<JsValue> {
        let density = argument("density", density)?;
        let airspeed = argument("airspeed", airspeed)?;
        let spin = argument("spin", spin)?;
        let radius = argument("radius", radius)?;
        let it = &self.0;
        Ok(it.drift(density, airspeed, spin, radius)?.to_js())
    }

    pub fn pitch(
        &mut self,
        density: &JsValue,
        airspeed: &JsValue,
        area: &JsValue,
        length: &JsValue,
        coefficient: &JsValue,
    ) -> Result<JsValue> {
        let density = argument("density", density)?;
        let airspeed = argument("airspeed", airspeed)?;
        let area = argument("area", area)?;
        let length = argument("length", length)?;
        let coefficient = argument("coefficient", coefficient)?;
        let it = &mut self.0;
        Ok(it.pitch(density, airspeed, area, length, coefficient)?.to_js())
    }

    pub fn advance(&mut self, force: &JsValue, mass: &JsValue, dt: &JsValue) -> Result<()> {
        let force: DVec3 = argument("force", force)?;
        let mass = argument("mass", mass)?;
        let dt = argument("dt", dt)?;
        let it = &mut self.0;
        Ok(it.advance(force, mass, dt)?)
    }

    pub fn position(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.position().to_js())
    }

    pub fn velocity(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.velocity().to_js())
    }

    pub fn nose(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.nose().to_js())
    }

    pub fn swing(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.swing().to_js())
    }

    pub fn airspeed(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.airspeed().to_js())
    }

    pub fn attack(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.attack().to_js())
    }

    pub fn apex(&self) -> Result<JsValue> {
        let it = &self.0;
        Ok(it.apex().to_js())
    }
}

#[wasm_bindgen]
pub fn ball_after_seconds(
    position: &JsValue,
    velocity: &JsValue,
    damping: &JsValue,
    walls: &JsValue,
    seconds: &JsValue,
) -> Result<JsValue> {
    let position: DVec3 = argument("position", position)?;
    let velocity: DVec3 = argument("velocity", velocity)?;
    let damping = argument("damping", damping)?;
    let walls: Walls = argument("walls", walls)?;
    let seconds = argument("seconds", seconds)?;
    Ok(formulas::ball_after_seconds(position, velocity, damping, walls, seconds).to_js())
}

#[wasm_bindgen]
pub fn ball_after_frames(
    position: &JsValue,
    velocity: &JsValue,
    factor: &JsValue,
    walls: &JsValue,
    frames: &JsValue,
) -> Result<JsValue> {
    let position: DVec3 = argument("position", position)?;
    let velocity: DVec3 = argument("velocity", velocity)?;
    let factor = argument("factor", factor)?;
    let walls: Walls = argument("walls", walls)?;
    let frames = argument("frames", frames)?;
    Ok(formulas::ball_after_frames(position, velocity, factor, walls, frames).to_js())
}

#[wasm_bindgen]
pub fn launch_for_time(offset: &JsValue, time: &JsValue, gravity: &JsValue) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let time = argument("time", time)?;
    let gravity: DVec3 = argument("gravity", gravity)?;
    Ok(formulas::launch_for_time(offset, time, gravity).to_js())
}

#[wasm_bindgen]
pub fn launches_at_speed(offset: &JsValue, speed: &JsValue, gravity: &JsValue) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let speed = argument("speed", speed)?;
    let gravity: DVec3 = argument("gravity", gravity)?;
    Ok(formulas::launches_at_speed(offset, speed, gravity).to_js())
}

#[wasm_bindgen]
pub fn launch_angles(
    distance: &JsValue,
    height: &JsValue,
    speed: &JsValue,
    gravity: &JsValue,
) -> Result<JsValue> {
    let distance = argument("distance", distance)?;
    let height = argument("height", height)?;
    let speed = argument("speed", speed)?;
    let gravity = argument("gravity", gravity)?;
    Ok(formulas::launch_angles(distance, height, speed, gravity).to_js())
}

#[wasm_bindgen]
pub fn launch_for_apex(offset: &JsValue, height: &JsValue, gravity: &JsValue) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let height = argument("height", height)?;
    let gravity: DVec3 = argument("gravity", gravity)?;
    Ok(formulas::launch_for_apex(offset, height, gravity).to_js())
}

#[wasm_bindgen]
pub fn launch_for_angle(
    offset: &JsValue,
    elevation: &JsValue,
    gravity: &JsValue,
) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let elevation = argument("elevation", elevation)?;
    let gravity: DVec3 = argument("gravity", gravity)?;
    Ok(formulas::launch_for_angle(offset, elevation, gravity).to_js())
}

#[wasm_bindgen]
pub fn least_speed(offset: &JsValue, gravity: &JsValue) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let gravity: DVec3 = argument("gravity", gravity)?;
    Ok(formulas::least_speed(offset, gravity).to_js())
}

#[wasm_bindgen]
pub fn slowest_launch(offset: &JsValue, gravity: &JsValue) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let gravity: DVec3 = argument("gravity", gravity)?;
    Ok(formulas::slowest_launch(offset, gravity).to_js())
}

#[wasm_bindgen]
pub fn greatest_range(speed: &JsValue, height: &JsValue, gravity: &JsValue) -> Result<JsValue> {
    let speed = argument("speed", speed)?;
    let height = argument("height", height)?;
    let gravity = argument("gravity", gravity)?;
    Ok(formulas::greatest_range(speed, height, gravity).to_js())
}

#[wasm_bindgen]
pub fn lead_time(offset: &JsValue, velocity: &JsValue, speed: &JsValue) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let velocity: DVec3 = argument("velocity", velocity)?;
    let speed = argument("speed", speed)?;
    Ok(formulas::lead_time(offset, velocity, speed).to_js())
}

#[wasm_bindgen]
pub fn lead(offset: &JsValue, velocity: &JsValue, speed: &JsValue) -> Result<JsValue> {
    let offset: DVec3 = argument("offset", offset)?;
    let velocity: DVec3 = argument("velocity", velocity)?;
    let speed = argument("speed", speed)?;
    Ok(formulas::lead(offset, velocity, speed).to_js())
}

#[wasm_bindgen]
pub fn angle_difference(from: &JsValue, to: &JsValue) -> Result<JsValue> {
    let from = argument("from", from)?;
    let to = argument("to", to)?;
    Ok(formulas::angle_difference(from, to).to_js())
}

#[wasm_bindgen]
pub fn signed_angle(from: &JsValue, to: &JsValue) -> Result<JsValue> {
    let from: DVec3 = argument("from", from)?;
    let to: DVec3 = argument("to", to)?;
    Ok(formulas::signed_angle(from, to).to_js())
}

#[wasm_bindgen]
pub fn turn_toward(vector: &JsValue, direction: &JsValue, angle: &JsValue) -> Result<JsValue> {
    let vector: DVec3 = argument("vector", vector)?;
    let direction: DVec3 = argument("direction", direction)?;
    let angle = argument("angle", angle)?;
    Ok(formulas::turn_toward(vector, direction, angle).to_js())
}

#[wasm_bindgen]
pub fn arrive(
    how: &JsValue,
    offset: &JsValue,
    velocity: &JsValue,
    goal_velocity: &JsValue,
    max_speed: &JsValue,
    dt: &JsValue,
) -> Result<JsValue> {
    let how: Arrive = argument("how", how)?;
    let offset: DVec3 = argument("offset", offset)?;
    let velocity: DVec3 = argument("velocity", velocity)?;
    let goal_velocity: DVec3 = argument("goal_velocity", goal_velocity)?;
    let max_speed = argument("max_speed", max_speed)?;
    let dt = argument("dt", dt)?;
    Ok(formulas::arrive(how, offset, velocity, goal_velocity, max_speed, dt).to_js())
}

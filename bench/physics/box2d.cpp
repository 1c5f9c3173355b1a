// Box2D 2.4, with merged walls, its recommended iterations, and continuous collision off, which is faster.
#include "scene.h"

#include <box2d/box2d.h>
#include <vector>

static b2World *world;
static std::vector<b2Body *> bodies;

void engine_start(const scene *cave) {
    world = new b2World(b2Vec2(0, 0));
    world->SetContinuousPhysics(false);
    world->SetAllowSleeping(false); // A sleeping body would not feel gravity turn.
    b2BodyDef definition;
    b2Body *ground = world->CreateBody(&definition);
    for (int32_t i = 0; i < cave->wall_count; i++) {
        scene_wall wall = cave->walls[i];
        b2EdgeShape edge;
        edge.SetTwoSided(b2Vec2(wall.from.x, wall.from.y), b2Vec2(wall.to.x, wall.to.y));
        ground->CreateFixture(&edge, 0)->SetFriction(SCENE_FRICTION);
    }
    b2CircleShape circle;
    circle.m_radius = SCENE_RADIUS;
    b2FixtureDef fixture;
    fixture.shape = &circle;
    fixture.density = 1;
    fixture.friction = SCENE_FRICTION;
    fixture.restitution = SCENE_BOUNCE;
    fixture.filter.groupIndex = cave->collide ? 0 : -1;
    definition.type = b2_dynamicBody;
    for (int32_t i = 0; i < cave->body_count; i++) {
        definition.position.Set(cave->bodies[i].x, cave->bodies[i].y);
        bodies.push_back(world->CreateBody(&definition));
        bodies.back()->CreateFixture(&fixture);
    }
}

void engine_step(scene_point gravity) {
    world->SetGravity(b2Vec2(gravity.x, gravity.y));
    world->Step(1.0f / 60, 8, 3);
}

scene_point engine_position(int32_t body) {
    b2Vec2 at = bodies[static_cast<size_t>(body)]->GetPosition();
    return {at.x, at.y};
}

// Flies a BulletML file on libbulletml, as a game would: `bulletml FILE RANK LIFE PLAYER_X
// PLAYER_Y`. The boss is at the origin, and a bullet moves in LIFE frames. Each number on standard
// input runs so many frames. The answer is a line with their nanoseconds, and then x and y of each
// bullet.
#include <bulletml/bulletmlparser.h>
// It needs the header above.
#include <bulletml/bulletmlparser-tinyxml.h>
#include <bulletml/bulletmlrunner.h>

#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <vector>

namespace {

constexpr double RADIANS = M_PI / 180;

struct Brain;

struct Bullet {
    double x, y, vx, vy;
    int moves;
    std::unique_ptr<Brain> brain;
};

struct Game {
    double rank, player_x, player_y;
    int frame;
    std::vector<Bullet> flying, fired;
} game;

struct Brain final : BulletMLRunner {
    double x = 0, y = 0, direction, speed, extra_x = 0, extra_y = 0;
    bool has_changed = false, is_gone = false;

    template <class Source>
    Brain(Source *source, double heading, double pace)
        : BulletMLRunner(source), direction(heading), speed(pace) {}

    void change(double &value, double to) {
        value = to;
        has_changed = true;
    }
    double getBulletDirection() override {
        return direction;
    }
    double getBulletSpeed() override {
        return speed;
    }
    double getBulletSpeedX() override {
        return extra_x;
    }
    double getBulletSpeedY() override {
        return extra_y;
    }
    double getDefaultSpeed() override {
        return 1;
    }
    double getRank() override {
        return game.rank;
    }
    int getTurn() override {
        return game.frame;
    }
    double getAimDirection() override {
        return std::atan2(game.player_x - x, y - game.player_y) / RADIANS;
    }
    void doVanish() override {
        is_gone = true;
    }
    void doChangeDirection(double to) override {
        change(direction, to);
    }
    void doChangeSpeed(double to) override {
        change(speed, to);
    }
    void doAccelX(double to) override {
        change(extra_x, to);
    }
    void doAccelY(double to) override {
        change(extra_y, to);
    }
    void createSimpleBullet(double heading, double pace) override {
        const double angle = heading * RADIANS;
        game.fired.push_back({x, y, pace * std::sin(angle), -pace * std::cos(angle), 0, nullptr});
    }
    void createBullet(BulletMLState *state, double heading, double pace) override {
        createSimpleBullet(heading, pace);
        game.fired.back().brain = std::make_unique<Brain>(state, heading, pace);
    }
};

// Returns whether it lives on. Its velocity is worked out only when its script has changed that.
bool fly(Bullet &bullet, int life) {
    if (Brain *brain = bullet.brain.get()) {
        brain->x = bullet.x;
        brain->y = bullet.y;
        brain->run();
        if (brain->is_gone) {
            return false;
        }
        if (brain->has_changed) {
            const double angle = brain->direction * RADIANS;
            bullet.vx = brain->extra_x + brain->speed * std::sin(angle);
            bullet.vy = brain->extra_y - brain->speed * std::cos(angle);
            brain->has_changed = false;
        }
        if (brain->isEnd()) {
            bullet.brain.reset();
        }
    }
    bullet.x += bullet.vx;
    bullet.y += bullet.vy;
    return ++bullet.moves < life;
}

void run_frame(Brain &boss, int life) {
    for (Bullet &bullet : game.fired) {
        game.flying.push_back(std::move(bullet));
    }
    game.fired.clear();
    if (!boss.is_gone) {
        boss.run();
    }
    for (size_t place = 0; place < game.flying.size();) {
        if (fly(game.flying[place], life)) {
            place++;
        } else {
            std::swap(game.flying[place], game.flying.back());
            game.flying.pop_back();
        }
    }
    game.frame++;
}

} // namespace

int main(int count, char **arguments) {
    if (count != 6) {
        return 2;
    }
    BulletMLParserTinyXML file(arguments[1]);
    file.build();
    game.rank = std::atof(arguments[2]);
    game.player_x = std::atof(arguments[4]);
    game.player_y = std::atof(arguments[5]);
    const int life = std::atoi(arguments[3]);
    Brain boss(static_cast<BulletMLParser *>(&file), 180, 0);
    for (int frames = 0; std::scanf("%d", &frames) == 1;) {
        const auto start = std::chrono::steady_clock::now();
        while (frames-- > 0) {
            run_frame(boss, life);
        }
        const std::chrono::duration<double, std::nano> taken =
            std::chrono::steady_clock::now() - start;
        std::printf("%f", taken.count());
        for (const Bullet &bullet : game.flying) {
            std::printf(" %.4f %.4f", bullet.x, bullet.y);
        }
        std::printf("\n");
        std::fflush(stdout);
    }
    game.flying.clear();
    game.fired.clear();
}

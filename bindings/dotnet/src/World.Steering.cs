#nullable enable
using static Quarrel.Native;

namespace Quarrel
{
    public sealed partial class World
    {
        /// <summary>Gives a shot that steers a new goal, or none, from the next tick on.</summary>
        public void SetGoal(ShotId shot, in Goal goal) => Check(quarrel_world_set_goal(Changing, shot, goal));

        /// <summary>What a shot steers for now.</summary>
        public Goal Goal(ShotId shot) => Check(quarrel_world_goal(Handle, shot, out var goal), goal);

        /// <summary>Gives a command, which acts at the start of the next tick. True if it will be obeyed.</summary>
        public bool Command(ShotId shot, Command command) =>
            Check(quarrel_world_command(Changing, shot, command, out var obeyed), obeyed != 0);

        /// <summary>A command as text: "MissileLaunch", "Target,x,y,z,vx,vy,vz" or "Detonate".</summary>
        public bool Command(ShotId shot, string text) =>
            Check(quarrel_world_command_text(Changing, shot, Utf8(text, nameof(text)), out var obeyed), obeyed != 0);

        /// <summary>The command that makes a moving point the goal. A rocket ignores it while it is ready.</summary>
        public bool CommandTarget(ShotId shot, Vec3 position, Vec3 velocity = default) =>
            Check(quarrel_world_command_target(Changing, shot, position, velocity, out var obeyed), obeyed != 0);

        /// <summary>Replaces a live rocket's own settings, for the stages that it has yet to enter.</summary>
        public void SetStation(ShotId shot, in Station station) => Check(quarrel_world_set_station(Changing, shot, station.Data));

        /// <summary>
        /// Sets each rocket's wait so that they all burst together, if they are launched before the next tick. Each
        /// flight is predicted for up to <paramref name="seconds"/>.
        /// </summary>
        public void TimeSalvo(Shot[] shots, double seconds)
        {
            var stations = new StationData[Length(shots, nameof(shots))];
            Check(quarrel_world_time_salvo(Handle, First(shots), (uint)shots.Length, seconds, out First(stations)));
            for (var index = 0; index < shots.Length; index++)
            {
                shots[index].station = stations[index];
            }
        }
    }
}

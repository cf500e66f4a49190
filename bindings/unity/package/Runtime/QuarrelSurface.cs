using UnityEngine;

namespace Quarrel
{
    /// <summary>What the colliders of its object are to the shots that bounce off them, or penetrate them.</summary>
    public sealed partial class QuarrelSurface : MonoBehaviour
    {
        internal static GameHit Describe(Collider collider, in GameHit hit) =>
            collider.TryGetComponent(out QuarrelSurface surface) ? surface.WithOptions(hit) : hit;
    }
}

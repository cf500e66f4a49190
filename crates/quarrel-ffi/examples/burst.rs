//! Prints the burst's particle systems, from which the Unity package's preset is written.

fn main() -> quarrel::Result<()> {
    println!("{:?}", quarrel_fx::Effect::preset("burst")?);
    Ok(())
}

//! 10,000 simulated nodes in 3D racks, coloured by load and linked to a table and plots.
//!
//! ```sh
//! cargo run --release --example cluster
//! ```

mod app;
mod simulation;

use strata::prelude::*;

use app::Cluster;
use simulation::Simulation;

fn main() -> strata::Result<()> {
    Window::new().title("Cluster (simulated)").size(1440, 900).launch(|| {
        let mut simulation = Simulation::new(unix_now());
        let (history, snapshot) = (simulation.history(), signal(simulation.step(unix_now())));
        let sender = snapshot.sender();
        std::thread::spawn(move || {
            while !sender.is_closed() {
                std::thread::sleep(simulation::PERIOD);
                sender.set(simulation.step(unix_now()));
            }
        });
        rsx! { <Cluster history={history} snapshot={snapshot} /> }
    })
}

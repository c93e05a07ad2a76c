//! Native apps and 3D dashboards from markup with Tailwind classes.

//! A private display server, and an app running on it.

use std::{
    env, fs,
    io::{BufRead, BufReader},
    ops::{Deref, DerefMut},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    sync::{
        atomic::{AtomicU32, Ordering},
        mpsc,
    },
    thread,
    time::{Duration, Instant},
};

use crate::support::left_out;

/// Generous, because a busy machine may be compiling shaders for an emulated GPU.
const PATIENCE: Duration = Duration::from_secs(90);
const SCREEN_WIDTH: usize = 1024;
const CHILD: &str = "STRATA_TEST_WINDOW";

pub fn is_child() -> bool {
    env::var_os(CHILD).is_some()
}

#[track_caller]
pub fn wait_until(what: &str, mut done: impl FnMut() -> bool) {
    let started = Instant::now();
    while !done() {
        assert!(started.elapsed() < PATIENCE, "gave up waiting for {what}");
        thread::sleep(Duration::from_millis(20));
    }
}

fn are_installed(programs: &[&str]) -> bool {
    let path = env::var_os("PATH").unwrap_or_default();
    let is_missing =
        |name: &&&str| !env::split_paths(&path).any(|folder| folder.join(name).exists());
    let missing = programs.iter().find(is_missing);
    missing.inspect(|name| left_out("a window test", format!("{name} is not installed"))).is_none()
}

/// A process that is killed when dropped.
pub struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

impl Deref for Process {
    type Target = Child;

    fn deref(&self) -> &Child {
        &self.0
    }
}

impl DerefMut for Process {
    fn deref_mut(&mut self) -> &mut Child {
        &mut self.0
    }
}

pub struct Desktop {
    server: Option<Process>,
    folder: PathBuf,
    /// The variable that leads a client to the server.
    address: (&'static str, String),
}

impl Desktop {
    /// `None` if one of the programs is missing.
    fn prepare(programs: &[&str], address: (&'static str, String)) -> Option<Self> {
        static COUNT: AtomicU32 = AtomicU32::new(0);
        are_installed(programs).then_some(())?;
        let name =
            format!("strata-{}-{}", std::process::id(), COUNT.fetch_add(1, Ordering::Relaxed));
        let folder = env::temp_dir().join(name);
        fs::create_dir_all(&folder).unwrap();
        Some(Self { server: None, folder, address })
    }

    pub fn x11() -> Option<Self> {
        let mut desktop = Self::prepare(&["Xvfb", "xdotool", "xclip"], ("DISPLAY", String::new()))?;
        let options = format!(
            "-displayfd 1 -nolisten tcp -noreset -nocursor -screen 0 {SCREEN_WIDTH}x768x24 -fbdir"
        );
        let mut server = desktop.spawn(
            Command::new("Xvfb")
                .args(options.split(' '))
                .arg(&desktop.folder)
                .stdout(Stdio::piped()),
        );
        let number = BufReader::new(server.stdout.take().unwrap())
            .lines()
            .next()
            .expect("Xvfb starts")
            .unwrap();
        (desktop.server, desktop.address.1) = (Some(server), format!(":{number}"));
        Some(desktop)
    }

    pub fn wayland() -> Option<Self> {
        let mut desktop = Self::prepare(&["weston"], ("WAYLAND_DISPLAY", "display".into()))?;
        let options =
            ["--backend=headless-backend.so", "--use-pixman", "--socket=display", "--no-config"];
        desktop.server = Some(
            desktop.spawn(desktop.command("weston").args(options).env_remove("WAYLAND_DISPLAY")),
        );
        wait_until("Weston", || desktop.folder.join("display").exists());
        Some(desktop)
    }

    /// A message bus that starts no services, and its address. `None` if its program is missing.
    pub fn bus(&self) -> Option<(Process, String)> {
        are_installed(&["dbus-daemon"]).then_some(())?;
        let (file, socket) = (self.folder.join("bus.conf"), self.folder.join("private-bus"));
        let address = format!("unix:path={}", socket.display());
        let policy = r#"<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>"#;
        let config = format!(
            r#"<busconfig><listen>{address}</listen><policy context="default">{policy}</policy></busconfig>"#
        );
        fs::write(&file, config).unwrap();
        let mut command = self.command("dbus-daemon");
        command.args(["--print-address", "--config-file"]).arg(file).stdout(Stdio::piped());
        let mut bus = self.spawn(&mut command);
        let printed = BufReader::new(bus.stdout.take().unwrap()).lines().next();
        Some((bus, printed.expect("the bus starts").unwrap()))
    }

    /// A folder that is removed with the desktop.
    pub fn folder(&self) -> &Path {
        &self.folder
    }

    /// A command that sees this desktop, and nothing of the user's.
    pub fn command(&self, program: impl AsRef<std::ffi::OsStr>) -> Command {
        let mut command = Command::new(program);
        command
            .env_remove("DISPLAY")
            .env_remove("WAYLAND_DISPLAY")
            .env_remove("DBUS_SESSION_BUS_ADDRESS");
        command
            .env("XDG_RUNTIME_DIR", &self.folder)
            .env(self.address.0, &self.address.1)
            .env_remove("STRATA_BACKEND");
        command
    }

    pub fn spawn(&self, command: &mut Command) -> Process {
        Process(command.stderr(Stdio::null()).spawn().unwrap())
    }

    /// Runs the current test again as the app.
    pub fn start(&self, variables: &[(&str, &str)]) -> App {
        let mut command = self.command(env::current_exe().unwrap());
        command.args(["--exact", thread::current().name().unwrap(), "--nocapture"]).env(CHILD, "1");
        let mut process = Process(
            command.envs(variables.iter().copied()).stdout(Stdio::piped()).spawn().unwrap(),
        );
        let (output, (sender, lines)) =
            (BufReader::new(process.stdout.take().unwrap()), mpsc::channel());
        thread::spawn(move || {
            output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        App { process, lines }
    }

    pub fn xdotool(&self, script: &str) {
        assert!(
            self.command("xdotool").args(script.split(' ')).status().unwrap().success(),
            "xdotool {script}"
        );
    }

    pub fn clipboard(&self) -> String {
        let output =
            self.command("xclip").args(["-selection", "clipboard", "-out"]).output().unwrap();
        String::from_utf8(output.stdout).unwrap()
    }

    /// Waits for a pixel of the screen, which Xvfb keeps as an XWD file, to have this colour.
    #[track_caller]
    pub fn expect_pixel(&self, x: usize, y: usize, [red, green, blue]: [u8; 3]) {
        wait_until(&format!("({x}, {y}) to be {:?}", [red, green, blue]), || {
            let file = fs::read(self.folder.join("Xvfb_screen0")).unwrap();
            let field =
                |at: usize| u32::from_be_bytes(file[at * 4..][..4].try_into().unwrap()) as usize;
            let (header, palette) = (field(0), field(19) * 12);
            file[header + palette + (y * SCREEN_WIDTH + x) * 4..][..3] == [blue, green, red]
        });
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        self.server = None;
        _ = fs::remove_dir_all(&self.folder);
    }
}

pub struct App {
    process: Process,
    lines: mpsc::Receiver<String>,
}

impl App {
    /// Waits for the app to print a line that ends with `text`, and returns that line.
    #[track_caller]
    pub fn expect(&self, text: &str) -> String {
        let mut seen = Vec::new();
        while !seen.last().is_some_and(|line: &String| line.ends_with(text)) {
            let Ok(line) = self.lines.recv_timeout(PATIENCE) else {
                panic!("the app printed {seen:?}, and not {text:?}")
            };
            seen.push(line);
        }
        seen.pop().unwrap()
    }

    /// How long its threads have run.
    pub fn processor_time(&self) -> Duration {
        let stat = fs::read_to_string(format!("/proc/{}/stat", self.process.id())).unwrap();
        // `utime` and `stime`, in hundredths of a second (proc(5)).
        let ticks = stat.rsplit_once(") ").unwrap().1.split(' ').skip(11).take(2);
        Duration::from_millis(ticks.map(|ticks| 10 * ticks.parse::<u64>().unwrap()).sum())
    }

    /// How often its threads have gone to sleep.
    pub fn wake_ups(&self) -> u64 {
        let threads = fs::read_dir(format!("/proc/{}/task", self.process.id())).unwrap();
        let statuses: String = threads
            .filter_map(|thread| fs::read_to_string(thread.ok()?.path().join("status")).ok())
            .collect();
        statuses
            .lines()
            .filter_map(|line| {
                line.strip_prefix("voluntary_ctxt_switches:")?.trim().parse::<u64>().ok()
            })
            .sum()
    }
}

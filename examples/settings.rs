//! A settings page with every form control, a popover, tooltips and a modal dialog.

use std::{fmt, str::FromStr, time::Duration};

use strata::prelude::*;

const FIELD: Classes = classes!(
    "w-full rounded-lg border border-zinc-500/30 bg-white px-3 py-2 -outline-offset-1 \
     placeholder:text-zinc-400 user-invalid:border-rose-500 focus:outline-2 focus:outline-teal-500 \
     user-invalid:focus:outline-rose-500 disabled:opacity-50 dark:bg-zinc-950"
);
const BUTTON: Classes = classes!(
    "rounded-lg border border-zinc-500/30 px-4 py-2 font-medium transition-colors select-none \
     enabled:hover:bg-zinc-500/10 disabled:opacity-40"
);

/// `bind:value` takes any type that can be parsed and displayed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Severity {
    Everything,
    Warnings,
    Outages,
}

impl Severity {
    const ALL: [Self; 3] = [Self::Everything, Self::Warnings, Self::Outages];
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

impl FromStr for Severity {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        Self::ALL.into_iter().find(|severity| severity.to_string() == text).ok_or(())
    }
}

#[component]
fn Card(title: &'static str, children: View) -> View {
    rsx! {
        <section aria-label={title} class="space-y-4 rounded-xl border border-zinc-500/15 bg-white p-5 shadow-xs dark:bg-zinc-900">
            <h2 class="text-base font-semibold">{title}</h2>
            {children}
        </section>
    }
}

#[component]
fn Labelled(label: &'static str, children: View) -> View {
    rsx! {
        <label class="flex grow basis-0 flex-col gap-1.5">
            <span class="font-medium text-zinc-600 dark:text-zinc-400">{label}</span>
            {children}
        </label>
    }
}

#[component]
fn Account(name: Signal<String>) -> View {
    let (shows_token, notes) = (signal(false), signal(String::new()));
    rsx! {
        <Card title="Account">
            <div class="flex gap-3">
                <Labelled label="Name"><input class={FIELD} name="name" required bind:value={name} /></Labelled>
                <Labelled label="Email">
                    <input class={FIELD} name="email" type="email" placeholder="you@example.com" />
                </Labelled>
            </div>
            <div class="flex items-end gap-2">
                <Labelled label="API token">
                    <input class={FIELD} name="token" value="correct horse battery"
                           type={if shows_token.get() { "text" } else { "password" }} />
                </Labelled>
                <button type="button" class={BUTTON} class="w-18" title="Shows or hides the token"
                        on:click={move |_| shows_token.update(|shown| *shown = !*shown)}>
                    {if shows_token.get() { "Hide" } else { "Show" }}
                </button>
            </div>
            <Labelled label="Handover notes">
                <textarea class={FIELD} name="notes" rows=4 maxlength=280 bind:value={notes}
                          placeholder="What should the next person on call know?" />
            </Labelled>
            <p class="-mt-2 text-right text-xs text-zinc-500 tabular-nums">
                {notes.with(|notes| notes.chars().count())} / 280
            </p>
        </Card>
    }
}

#[component]
fn Alerts() -> View {
    let (severity, sound, volume) = (signal(Severity::Warnings), signal(true), signal(60));
    rsx! {
        <Card title="Alerts">
            <fieldset class="flex flex-wrap gap-2">
                <legend class="mb-1.5 font-medium text-zinc-600 dark:text-zinc-400">Page me for</legend>
                {for choice in Severity::ALL {
                    <label class="flex grow items-center gap-2 rounded-lg border border-zinc-500/30 px-3 py-2 transition-colors
                                  select-none has-checked:border-teal-500 has-checked:bg-teal-500/10">
                        <input type="radio" name="severity" value={choice} bind:value={severity} />{choice}
                    </label>
                }}
            </fieldset>
            <div class="flex items-center gap-3">
                <label class="flex items-center gap-2 select-none">
                    <input type="checkbox" name="sound" bind:checked={sound} />Play a sound
                </label>
                <input class="min-w-0 grow" type="range" name="volume" aria-label="Volume" step=5
                       disabled={!sound.get()} bind:value={volume} />
                <span class="w-10 text-right text-zinc-500 tabular-nums">{volume}%</span>
            </div>
        </Card>
    }
}

#[component]
fn Storage() -> View {
    let days = signal(30u32);
    let used = spring(move || days.get() as f32 * 1.4);
    rsx! {
        <Card title="Storage">
            <div class="flex gap-3">
                <Labelled label="Region">
                    <select class={FIELD} name="region">
                        <optgroup label="Europe"><option>Frankfurt</option><option selected>Stockholm</option></optgroup>
                        <optgroup label="Americas"><option>Oregon</option><option>"São Paulo"</option></optgroup>
                        <optgroup label="Asia"><option>Singapore</option><option disabled>Osaka (full)</option></optgroup>
                    </select>
                </Labelled>
                <Labelled label="Days to keep">
                    <input class={FIELD} type="number" name="days" required min=1 max=90 bind:value={days} />
                </Labelled>
            </div>
            <div class="flex items-center gap-3">
                <progress class="min-w-0 grow" aria-label="Space used" max=128 value={used} />
                <span class="w-26 text-right text-zinc-500 tabular-nums">{used:.0} of 128 GB</span>
                <button type="button" popovertarget="quota" aria-label="About the quota"
                        class="size-6 rounded-full bg-zinc-500/15 text-xs font-semibold hover:bg-zinc-500/25">?</button>
                <p id="quota" popover class="w-64 rounded-xl border border-zinc-500/20 bg-white p-4 text-inherit shadow-lg dark:bg-zinc-800">
                    A day of samples takes about 1.4 GB. When the space is full, the oldest go first.
                </p>
            </div>
            <details>
                <summary class="font-medium text-zinc-600 select-none dark:text-zinc-400">Advanced</summary>
                <label class="mt-3 flex items-center gap-2 select-none">
                    <input type="checkbox" name="compress" checked />Compress samples after a week
                </label>
            </details>
        </Card>
    }
}

/// Asks for the account's name before it lets the user go on.
#[component]
fn DeleteDialog(dialog: NodeRef, name: Live<String>, on_confirm: Callback) -> View {
    let typed = signal(String::new());
    let confirm = move || {
        dialog.close();
        on_confirm.call(());
    };
    rsx! {
        <dialog ref={dialog} aria-labelledby="question" on:close={move |_| typed.set(String::new())}
                class="m-auto w-96 rounded-2xl bg-white p-6 text-inherit shadow-2xl transition duration-200
                       backdrop:bg-zinc-950/50 starting:scale-95 starting:opacity-0 dark:bg-zinc-900">
            <form class="space-y-4" on:submit={move |_| confirm()}>
                <h2 id="question" class="text-lg font-semibold">Delete all samples?</h2>
                <p class="text-zinc-500">This cannot be undone. Type <b>{name}</b> to go on.</p>
                <input class={FIELD} aria-label="Your name" bind:value={typed} />
                <div class="flex justify-end gap-2">
                    <button type="button" class={BUTTON} on:click={move |_| dialog.close()}>Cancel</button>
                    <button class={BUTTON} class="border-transparent bg-rose-600 text-white enabled:hover:bg-rose-500"
                            disabled={typed.get() != name.get()}>Delete</button>
                </div>
            </form>
        </dialog>
    }
}

#[component]
fn Settings() -> View {
    let (name, dialog) = (signal("Ada".to_owned()), node_ref());
    let notice = signal(None::<String>);
    effect(move || {
        if notice.with(Option::is_some) {
            interval(Duration::from_secs(3), move || notice.set(None));
        }
    });
    let submit = move |event: Event<strata::event::FormData>| {
        let region = event.get("region").unwrap_or_default();
        notice.set(Some(format!("Saved {} settings to {region}.", event.entries.len())));
    };
    rsx! {
        <main class="min-h-screen bg-zinc-100 p-6 text-sm text-zinc-900 accent-teal-600
                     dark:bg-zinc-950 dark:text-zinc-100 dark:scheme-dark">
            <form class="mx-auto max-w-4xl space-y-4" on:submit={submit}>
                <h1 class="text-2xl font-semibold tracking-tight">Settings</h1>
                <div class="grid gap-4 md:grid-cols-2">
                    <Account name={name} />
                    <div class="space-y-4"><Alerts /><Storage /></div>
                </div>
                <footer class="flex items-center gap-2">
                    <button type="button" class={BUTTON} class="text-rose-600 dark:text-rose-400" ref={ripple()}
                            on:click={move |_| dialog.show_modal()}>"Delete samples…"</button>
                    <p role="status" class="grow px-2 text-right text-teal-600">{notice}</p>
                    <button type="reset" class={BUTTON} title="Goes back to the first values" ref={ripple()}>Reset</button>
                    <button class={BUTTON} class="border-transparent bg-teal-600 text-white enabled:hover:bg-teal-500"
                            ref={ripple()}>Save</button>
                </footer>
            </form>
            <DeleteDialog dialog={dialog} name={name}
                          on:confirm={move |()| notice.set(Some("The samples are gone.".into()))} />
        </main>
    }
}

fn main() -> strata::Result<()> {
    Window::new()
        .title("Settings")
        .size(960, 620)
        .min_size(440, 360)
        .launch(|| rsx! { <Settings /> })
}

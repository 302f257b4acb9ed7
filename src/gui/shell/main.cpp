// SPDX-License-Identifier: GPL-3.0-only
#include "backends/slurm/poll_interval.h"
#include "config/slurm_conf.h"
#include "gui/kit/bundled_fonts.h"
#include "gui/kit/graphics.h"
#include "gui/kit/page_ids.h"
#include "gui/kit/remote_display.h"
#include "gui/kit/settings.h"
#include "gui/kit/style.h"
#include "gui/open/askpass.h"
#include "gui/open/cluster_sources.h"
#include "gui/open/remembered_clusters.h"
#include "gui/session/refusal.h"
#include "gui/session/theme.h"
#include "gui/shell/main_window.h"
#include "gui/shell/page_list.h"
#include "gui/shell/screenshot.h"
#include "gui/shell/window_settings.h"
#include "history/file/toroid_file.h"
#include "launch/slurm_link.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QDir>
#include <QLibraryInfo>
#include <QProgressDialog>
#include <QTranslator>

#include <atomic>
#include <future>

namespace toroid {
namespace {

class Startup {
    Q_DECLARE_TR_FUNCTIONS(Startup)

public:
    Startup()
    {
        m_parser.setApplicationDescription(tr("A workbench for Slurm-style clusters. Without arguments it opens the "
                                              "clusters that were open last, or an example."));
        m_parser.addHelpOption();
        m_parser.addVersionOption();
        m_parser.addPositionalArgument("file", tr("A .toroid file."), "[FILE]");
        m_parser.addOptions({
            {"example", tr("Open a built-in example: tensor, campus, mira, sequoia, rack, theta, capped, pe or pods."),
             tr("NAME")},
            {"conf", tr("Emulate this slurm.conf, or its folder: in FILE if that is new, else in memory."), tr("DIR")},
            {"local", tr("Really run jobs on this computer, with their history in FILE or in the usual place.")},
            {"slurm",
             tr("Connect to a real Slurm cluster, here or with --slurm=SSH_HOST, and record it in FILE if given."),
             tr("SSH_HOST")},
            {"slurm-bin", tr("Where Slurm's commands are, if not on the PATH."), tr("DIR")},
            {"at", tr("Show this moment: ISO 8601, +SECONDS from the start, or a bookmark."), tr("TIME")},
            {"user", tr("Act as this user."), tr("NAME")},
            {"page", pageHelp(), tr("NAME")},
            {"screenshot", tr("Save the window as an image, and exit."), tr("PNG")},
        });
        // QCommandLineParser has no optional values, so give a bare --slurm an empty one.
        auto arguments = QCoreApplication::arguments();
        std::ranges::replace(arguments, QStringLiteral("--slurm"), QStringLiteral("--slurm="));
        m_parser.process(arguments);
    }

    Result<int> run(bool hasDisplay)
    {
        const bool isInteractive = hasDisplay && !m_parser.isSet("screenshot");
        if (isInteractive)
            askpass::offerThisProgram();
        const bool comesBack = isInteractive && hasNoClusterArgument() && !RememberedClusters::isEmpty();
        auto timeline = comesBack ? RememberedClusters::openLastFile() : nullptr;
        const bool showsExample = !timeline && opensExample();
        if (!timeline)
            timeline = TRY(openCluster());
        if (m_parser.isSet("at")) {
            const auto moment = TRY(withErrorContext("--at", parseMoment(option("at"), timeline->present().history())));
            TRY(timeline->seek(moment));
        }
        if (!hasDisplay && !m_parser.isSet("screenshot"))
            return Refusal::of(
                tr("there is no display to open a window on; toroidctl and --screenshot work without one"));

        // A screenshot uses temporary settings, so that it looks the same for every user and changes nobody's settings.
        std::optional<settings::TemporaryStore> temporarySettings;
        if (m_parser.isSet("screenshot"))
            temporarySettings.emplace();
        chooseGraphicsApi();
        Theme::instance().setDark(settings::isDark());
        style::install();
        Session session(std::move(timeline),
                        {actorNamed(option("user")), QDir::currentPath().toStdString(), option("conf")});
        MainWindow window(session);
        const WindowSettings windowSettings(window);
        window.showWarnings(m_warnings);
        TRY(choosePage(window));
        if (showsExample && hasNoClusterArgument()) {
            session.closeWhenReplaced();
            if (!comesBack && window.currentPage() != pageId::welcome && !m_parser.isSet("page"))
                window.showGreeting();
        }

        if (m_parser.isSet("screenshot")) {
            window.show();
            TRY(saveScreenshot(window, session, m_parser.value("screenshot")));
            return qmlWarningCount() == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
        }
        if (isRemoteDisplay()) {
            new RepaintPacer(window);
            session.setPlayInterval(std::chrono::seconds(1));
        }
        windowSettings.showWindow();
        RememberedClusters remembered(session);
        QObject::connect(&remembered, &RememberedClusters::failed, &window, &MainWindow::showError);
        QObject::connect(&remembered, &RememberedClusters::warned, &window, &MainWindow::showWarnings);
        if (comesBack)
            remembered.restore();
        session.setPlaying(showsExample && !comesBack && !m_parser.isSet("at") && !isRemoteDisplay());
        return QApplication::exec();
    }

private:
    /// The shell completion and the manual page get their list of pages by parsing this text in --help.
    [[nodiscard]] static QString pageHelp()
    {
        QStringList ids;
        for (const auto& page : allPages())
            ids.append(page.id);
        const auto last = ids.takeLast();
        return tr("Show this page: %1 or %2.").arg(ids.join(", "), last);
    }

    [[nodiscard]] std::string option(const QString& name) const { return m_parser.value(name).toStdString(); }
    [[nodiscard]] bool opensExample() const
    {
        return m_parser.positionalArguments().isEmpty() && !m_parser.isSet("conf") && !m_parser.isSet("local")
               && !m_parser.isSet("slurm");
    }

    [[nodiscard]] bool hasNoClusterArgument() const { return opensExample() && !m_parser.isSet("example"); }

    Result<std::unique_ptr<Timeline>> connectToSlurm(const std::string& path)
    {
        std::atomic<int> percent = 0;
        std::atomic<bool> isSkipped = false;
        const Progress progress{[&](double fraction) {
            percent = std::min(99, static_cast<int>(100 * fraction));
            return !isSkipped;
        }};
        const auto link = sources::linkTo(option("slurm"), option("slurm-bin"));
        auto opened = std::async(std::launch::async, [&] {
            return sources::fromSlurmAsUsual(link, path, PollInterval::defaultInterval, progress, m_warnings);
        });
        // It appears only if this takes several seconds.
        QProgressDialog dialog(tr("Fetching the recent past from slurmdbd…"), tr("Skip"), 0, 100);
        dialog.reset();
        while (opened.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            if (percent > 0 && !isSkipped)
                dialog.setValue(percent);
            QCoreApplication::processEvents();
            isSkipped = isSkipped || dialog.wasCanceled();
        }
        return opened.get();
    }

    Result<std::unique_ptr<Timeline>> openCluster()
    {
        const auto files = m_parser.positionalArguments();
        if (files.size() > 1 || (m_parser.isSet("example") && !opensExample()))
            return Refusal::of(tr("name one cluster: a file, --conf, --local, --slurm or --example"));
        if (opensExample())
            return sources::fromExample(m_parser.isSet("example") ? m_parser.value("example")
                                                                  : sources::defaultExample);

        const auto path = files.value(0).toStdString();
        if (m_parser.isSet("slurm") && (m_parser.isSet("local") || m_parser.isSet("conf") || m_parser.isSet("user")))
            return Refusal::of(tr("--slurm goes with none of --local, --conf and --user: a real cluster has its own"));
        if (m_parser.isSet("slurm"))
            return connectToSlurm(path);
        if (m_parser.isSet("local"))
            return sources::fromThisComputer(path, option("conf"), m_warnings);
        if (!m_parser.isSet("conf") || (!path.empty() && existsAndIsNotEmpty(path)))
            return sources::fromFile(path);
        auto loadedConfig = TRY(loadConfig(option("conf")));
        m_warnings = std::move(loadedConfig.warnings);
        return sources::fromConfig(loadedConfig.config, path);
    }

    [[nodiscard]] QString startPage(const QStringList& names) const
    {
        if (hasNoClusterArgument() && settings::startsWithWelcome())
            return pageId::welcome;
        if (m_parser.isSet("local"))
            return pageId::jobs;
        const auto last = WindowSettings::lastPage();
        const bool isForDailyWork = m_parser.value("example") == u"tensor" || m_parser.isSet("slurm");
        return names.contains(last) ? last : isForDailyWork ? pageId::overview : pageId::machine;
    }

    Result<> choosePage(MainWindow& window) const
    {
        auto names = window.pageIds();
        // List the welcome page last in the error message, after the pages that show the cluster.
        names.move(names.indexOf(pageId::welcome), names.size() - 1);
        const auto name = m_parser.isSet("page") ? m_parser.value("page") : startPage(names);
        if (!names.contains(name))
            return Refusal::of(tr("--page: this cluster has no page '%1'; it has %2").arg(name, names.join(", ")));
        window.showPage(name);
        return {};
    }

    QCommandLineParser m_parser;
    Words m_warnings;
};

void installTranslation(const QLocale& locale, const QString& name, const QString& folder)
{
    auto* translator = new QTranslator(qApp);
    if (translator->load(locale, name, "_", folder))
        QCoreApplication::installTranslator(translator);
}

} // namespace
} // namespace toroid

int main(int argc, char** argv)
{
    using namespace toroid;
    // Without a display, Qt would abort before the program could print --help or report a bad file.
    const bool hasDisplay = std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                                                std::not_fn(qEnvironmentVariableIsEmpty));
    if (!hasDisplay)
        qputenv("QT_QPA_PLATFORM", "offscreen");

    useBundledFonts();
    const QApplication application(argc, argv);
    if (!hasDisplay)
        qunsetenv("QT_QPA_PLATFORM");
    QApplication::setOrganizationName("toroid");
    QApplication::setApplicationName("toroid");
    QApplication::setApplicationDisplayName("Toroid");
    QApplication::setDesktopFileName("toroid");
    QApplication::setApplicationVersion(TOROID_VERSION);
    // English has a catalogue too, for its plurals. Qt searches the last installed translator first, so the user's
    // language wins.
    installTranslation(QLocale::English, "toroid", ":/i18n");
    installTranslation(QLocale(), "qtbase", QLibraryInfo::path(QLibraryInfo::TranslationsPath));
    installTranslation(QLocale(), "toroid", ":/i18n");
    watchQmlWarnings();

    if (askpass::isAsked()) {
        Theme::instance().setDark(settings::isDark());
        style::install();
        return askpass::answer(QString::fromLocal8Bit(argc > 1 ? argv[1] : ""));
    }
    const auto status = Startup().run(hasDisplay);
    if (status)
        return *status;
    CommandResult result;
    result.addError("toroid", status.error());
    std::ignore = std::fputs(result.messages.c_str(), stderr);
    return EXIT_FAILURE;
}

package gpuplan.feeds;

import static java.util.Objects.requireNonNull;

import dev.failsafe.Failsafe;
import dev.failsafe.FailsafeException;
import dev.failsafe.RetryPolicy;
import gpuplan.model.text.Words;
import gpuplan.providers.tools.FeedException;
import gpuplan.providers.tools.PriceFeed;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.URI;
import java.net.UnknownHostException;
import java.time.Duration;
import java.util.concurrent.CancellationException;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BiConsumer;
import java.util.function.BooleanSupplier;

/**
 * Reads one address whole, with time-outs and a few retries. It follows no redirect, so it talks only to the host that
 * it was given.
 */
final class Download implements PriceFeed.Downloads {
    private static final int ATTEMPTS = 4;
    private static final int TOO_MANY_REQUESTS = 429;
    private static final int LONGEST_PAUSE_SECONDS = 120;

    /** A throttled request waits this many times longer, so that its attempts outlast a limit by the minute. */
    private static final int THROTTLED_PAUSES = 10;

    private static final long PAUSE_STEP_MILLIS = 20;

    private final Duration timeout;
    private final Duration firstPause;
    private final BooleanSupplier wanted;

    /** An answer with another status than 200. {@code askedSeconds} is the pause that it asks for, or 0. */
    private static final class Refused extends IOException {
        private static final long serialVersionUID = 1L;

        private final int status;
        private final int askedSeconds;

        Refused(int status, HttpURLConnection answer) {
            this.status = status;
            // Azure sends its own header with every answer, so that counts only when the request was throttled.
            int azures = answer.getHeaderFieldInt("x-ms-ratelimit-retailprices-retry-after", 0);
            this.askedSeconds = Math.max(answer.getHeaderFieldInt("Retry-After", 0), isThrottled() ? azures : 0);
        }

        boolean isThrottled() {
            return status == TOO_MANY_REQUESTS;
        }

        boolean isFinal() {
            return !isThrottled() && status < HttpURLConnection.HTTP_INTERNAL_ERROR;
        }
    }

    Download(Duration timeout, Duration firstPause, BooleanSupplier wanted) {
        this.timeout = timeout;
        this.firstPause = firstPause;
        this.wanted = wanted;
    }

    /** Throws {@link CancellationException} once it is no longer wanted. */
    @Override
    public <T> T get(URI address, long mostBytes, BiConsumer<Long, Long> onBytes, PriceFeed.Reading<T> reading) {
        RetryPolicy<T> retries = RetryPolicy.<T>builder()
                .handle(IOException.class)
                .abortOn(failure -> failure instanceof Refused refused && refused.isFinal())
                .withMaxAttempts(ATTEMPTS)
                .build();
        try {
            return Failsafe.with(retries).get(attempts -> {
                // A delay of Failsafe's own could not be cut short when the user cancels.
                int failed = attempts.getAttemptCount();
                pause(failed == 0 ? Duration.ZERO : pauseAfter(attempts.getLastException(), failed));
                return attempt(address, mostBytes, onBytes, reading);
            });
        } catch (FailsafeException last) {
            throw new FeedException(address.getHost() + " gave no prices. " + explain(requireNonNull(last.getCause())));
        }
    }

    private <T> T attempt(URI address, long mostBytes, BiConsumer<Long, Long> onBytes, PriceFeed.Reading<T> reading)
            throws IOException {
        HttpURLConnection connection = (HttpURLConnection) address.toURL().openConnection();
        connection.setConnectTimeout((int) timeout.toMillis());
        connection.setReadTimeout((int) timeout.toMillis());
        connection.setInstanceFollowRedirects(false);
        try {
            if (connection.getResponseCode() != HttpURLConnection.HTTP_OK) {
                throw new Refused(connection.getResponseCode(), connection);
            }
            try (InputStream body =
                    new Counted(connection.getInputStream(), connection.getContentLengthLong(), mostBytes, onBytes)) {
                return reading.read(body);
            }
        } catch (UncheckedIOException ofAParser) {
            throw ofAParser.getCause();
        } finally {
            connection.disconnect();
        }
    }

    private static String explain(Throwable failure) {
        if (failure instanceof Refused refused) {
            return "It answered with status " + refused.status + ".";
        }
        if (failure instanceof UnknownHostException || failure instanceof ConnectException) {
            return "It cannot be reached. Check the network.";
        }
        return failure instanceof SocketTimeoutException ? "It did not answer in time." : "The connection broke off.";
    }

    /** The first pause doubles with each failed attempt. A server may ask for a longer one. */
    private Duration pauseAfter(Throwable failure, int failedAttempts) {
        Duration usual = firstPause.multipliedBy(1L << (failedAttempts - 1));
        if (failure instanceof Refused refused && refused.askedSeconds > 0) {
            return Duration.ofMillis(
                    Math.max(usual.toMillis(), 1000L * Math.min(LONGEST_PAUSE_SECONDS, refused.askedSeconds)));
        }
        return failure instanceof Refused refused && refused.isThrottled()
                ? usual.multipliedBy(THROTTLED_PAUSES)
                : usual;
    }

    private void requireWanted() {
        if (!wanted.getAsBoolean()) {
            throw new CancellationException();
        }
    }

    private void pause(Duration length) {
        requireWanted();
        for (long waited = 0; waited < length.toMillis(); waited += PAUSE_STEP_MILLIS) {
            LockSupport.parkNanos(Duration.ofMillis(PAUSE_STEP_MILLIS).toNanos());
            requireWanted();
        }
    }

    /** A body that reports its progress, can be cancelled, and fails if it ends early. */
    private final class Counted extends FilterInputStream {
        private final long expected;
        private final long most;
        private final BiConsumer<Long, Long> onBytes;
        private long count;

        Counted(InputStream body, long expected, long most, BiConsumer<Long, Long> onBytes) {
            super(body);
            this.expected = expected;
            this.most = most;
            this.onBytes = onBytes;
        }

        @Override
        public int read() throws IOException {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
        }

        @Override
        public int read(byte[] buffer, int offset, int length) throws IOException {
            requireWanted();
            int read = in.read(buffer, offset, length);
            count += Math.max(0, read);
            if (read < 0 && count < expected) {
                throw new EOFException();
            }
            if (count > most) {
                throw new FeedException("The answer is larger than the limit of " + Words.number(most >> 20) + " MB.");
            }
            onBytes.accept(count, expected);
            return read;
        }
    }
}

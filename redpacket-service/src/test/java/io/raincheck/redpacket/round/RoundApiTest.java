package io.raincheck.redpacket.round;

import static io.raincheck.sandbox.servers.TestServers.UPSTREAM_KEY;
import static io.raincheck.sandbox.servers.TestServers.VIEWER_KEY;
import static org.assertj.core.api.Assertions.assertThat;

import io.raincheck.contracts.grab.Outcome;
import io.raincheck.redpacket.Service.Reply;
import io.raincheck.redpacket.SteppedRound;
import io.raincheck.redpacket.pool.PoolKeeper;
import io.raincheck.redpacket.settlement.Settler;
import java.util.ArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class RoundApiTest extends SteppedRound {
    private int status(String method, String route, String body) {
        return SERVICE.call(method, path + route, body).status();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            "total": 1500      | "total": 10                    | prizes[0].total
            "total": 1500      | "total": 1500, "max": 99       | prizes[0].total
            "total": 1500      | "total": 1500, "min": 9, "max": 8 | prizes[0].max
            "total": 1500      | "total": 15.5                  | prizes[0].total
            "total": 1500      | "total": 99999999999999999999  | prizes[0].total
            "total": 1500      | "each": 9223372036854775807    | prizes[0].each
            "total": 1500      | "total": 1500, "each": 1       | prizes[0].total
            "total": 1500      | "totl": 1500                   | prizes[0].totl
            "count": 15        | "count": 10000001              | prizes[0].count
            "count": 15        | "count": 0                     | prizes[0].count
            "CASH"             | "GOLD"                         | prizes[0].kind
            "prizes": [        | "prizes": [null,               | prizes[0]
            "prizes": [        | "prizes": [{"id": "cash", "kind": "COIN", "count": 1, "each": 1}, | prizes[1].id
            "prizes": [        | "prizes": [{"id": "c", "kind": "COIN", "count": 10000000, "each": 1}, | prizes
            12:01:40Z          | 11:00:00Z                      | endsAt
            2026-11-11T12:00:00Z | tonight                      | startsAt
            "title"            | "winChance": 1.5, "title"      | winChance
            "title"            | "maxWinsPerUser": 0, "title"   | maxWinsPerUser
            "title"            | "maxTriesPerUser": 0, "title"  | maxTriesPerUser
            "title"            | "release": "SLOW", "title"     | release
            红包雨              | a\\u0000b                      | title
            """)
    void anImpossibleDefinitionNamesItsFieldAndStoresNothing(String good, String bad, String field) {
        Reply reply = SERVICE.call("PUT", path, definition(15, "").replace(good, bad));
        assertThat(reply.status()).isEqualTo(400);
        assertThat(reply.raw().headers().firstValue("Content-Type")).contains("application/problem+json");
        assertThat(reply.json().get("field").asString()).isEqualTo(field);
        assertThat(reply.json().get("code").asString()).isNotEqualTo("INVALID_VALUE");
        assertThat(status("GET", "", "")).isEqualTo(404);
    }

    @Test
    void aLimitOnTriesIsPartOfTheDefinitionAndOutlastsARevision() {
        define(5, "\"maxTriesPerUser\": 20,");
        assertThat(topUp("more", 1).json().get("maxTriesPerUser").asInt()).isEqualTo(20);
        assertThat(status("PUT", "", definition(5, ""))).isEqualTo(409);
    }

    @Test
    void refusesABodyOverOneMebibyte() {
        assertThat(status("PUT", "", definition(5, " ".repeat(1024 * 1024)))).isEqualTo(413);
    }

    @Test
    void aDefinitionChangesOnlyUntilTheRoundOpens() {
        CLOCK.set(START.minusSeconds(60));
        define(5, "");
        topUp("more", 2);
        assertThat(SERVICE.call("PUT", path, definition(8, ""))
                        .json()
                        .get("packets")
                        .asInt())
                .isEqualTo(10);
        CLOCK.set(START);
        assertThat(status("PUT", "", definition(9, ""))).isEqualTo(409);
        assertThat(status("POST", "/cancel", "")).isEqualTo(409);

        String sameInOtherWords = definition(8, "\"maxWinsPerUser\": 1,").replace(START.toString(), "2026-11-11 20:00");
        assertThat(SERVICE.call("PUT", path, sameInOtherWords)
                        .json()
                        .get("revision")
                        .asInt())
                .isEqualTo(3);
        assertThat(crowd("u", 11).stream()
                        .filter(result -> result.packet() != null)
                        .mapToLong(result -> result.packet().amount())
                        .sum())
                .isEqualTo(814);
    }

    @Test
    void aCancelledRoundGivesNothing() {
        CLOCK.set(START.minusSeconds(60));
        define(5, "");
        assertThat(SERVICE.call("POST", path + "/cancel", "")
                        .json()
                        .get("state")
                        .asString())
                .isEqualTo("CANCELLED");
        CLOCK.set(START);
        assertThat(grab("u", "q").outcome()).isEqualTo(Outcome.ENDED);
    }

    @Test
    void aTopUpIsAddedOnce() {
        define(5, "");
        assertThat(topUp("t", 2).status()).isEqualTo(201);
        assertThat(topUp("t", 2).status()).isEqualTo(200);
        assertThat(topUp("t", 3).status()).isEqualTo(409);
        assertThat(topUp("huge", 9_999_999).status()).isEqualTo(400);
        assertThat(SERVICE.get(path + "/pool")).hasToString("{\"total\":7,\"remaining\":7}");
    }

    @Test
    void settlementWaitsOutTheSkewCountsWhatIsLeftAndFreesRedis() {
        define(5, "");
        var won = grab("winner", "q");
        grab("winner", "capped");
        SERVICE.call("POST", path + "/pause", "");
        SERVICE.call("POST", path + "/resume", "");
        SERVICE.call("POST", path + "/close", "");
        CLOCK.set(START.plusMillis(1999));
        SERVICE.bean(Settler.class).settleDue();
        assertThat(SERVICE.get(path).get("state").asString()).isEqualTo("CLOSING");
        CLOCK.set(START.plusSeconds(2));
        SERVICE.bean(Settler.class).settleDue();
        SERVICE.bean(PoolKeeper.class).tend(id);

        JsonNode settlement = SERVICE.get(path).get("settlement");
        assertThat(settlement.get("leftOver").asInt()).isEqualTo(4);
        assertThat(settlement.at("/prizes/0/amountLeftOver").asLong())
                .isEqualTo(500 - won.packet().amount());
        assertThat(settlement.at("/luckiest/userId").asString()).isEqualTo("winner");
        assertThat(grab("winner", "q").packet()).isEqualTo(won.packet());
        assertThat(grab("winner", "capped").outcome()).isEqualTo(Outcome.ENDED);
        assertThat(redisKeys()).isEmpty();
        assertThat(topUp("late", 1).status()).isEqualTo(409);

        assertThat(SERVICE.call(VIEWER_KEY, "GET", "/rounds?limit=10000", "")
                        .raw()
                        .body())
                .contains(id)
                .doesNotContain("userId");
        JsonNode history = SERVICE.get(path + "/history");
        assertThat(history.findValuesAsString("action"))
                .containsExactly("define", "pause", "resume", "close", "settle");
        assertThat(history.at("/items/1/key").asString()).matches("admin:[0-9a-f]{8}");
        assertThat(history.at("/items/1/at").asString()).isEqualTo(START.toString());
    }

    @Test
    void eachKeyMayDoOnlyItsOwn() {
        define(5, "");
        assertThat(SERVICE.call("wrong", "GET", path, "").status()).isEqualTo(401);
        assertThat(SERVICE.call(VIEWER_KEY, "GET", path, "").status()).isEqualTo(200);
        assertThat(SERVICE.call(VIEWER_KEY, "GET", path + "/wins?userId=u", "").status())
                .isEqualTo(403);
        assertThat(SERVICE.call(VIEWER_KEY, "POST", path + "/grabs", "{}").status())
                .isEqualTo(403);
        assertThat(SERVICE.call(UPSTREAM_KEY, "GET", path + "/wins?userId=u", "")
                        .status())
                .isEqualTo(200);
        assertThat(SERVICE.call(UPSTREAM_KEY, "GET", path + "/wins", "").status())
                .isEqualTo(403);
        assertThat(SERVICE.call(UPSTREAM_KEY, "POST", path + "/pause", "").status())
                .isEqualTo(403);
    }

    @Test
    void winsComeInPages() {
        define(7, "");
        crowd(id + "-", 7);
        var numbers = new ArrayList<Integer>();
        for (String after = ""; after != null; ) {
            JsonNode page = SERVICE.get(path + "/wins?limit=3&after=" + after);
            page.get("items")
                    .forEach(win -> numbers.add(win.at("/packet/number").asInt()));
            after = page.get("next").isNull() ? null : page.get("next").asString();
        }
        assertThat(numbers).containsExactly(1, 2, 3, 4, 5, 6, 7);
        assertThat(SERVICE.get("/users/" + id + "-3/wins").findValuesAsString("roundId"))
                .containsExactly(id);
        assertThat(status("GET", "/wins?limit=10001", "")).isEqualTo(400);
        assertThat(status("GET", "/wins?after=nonsense", "")).isEqualTo(400);
        assertThat(SERVICE.call("GET", "/rounds?after=AA", "").status()).isEqualTo(400);
    }
}
